"""Reports for programs: JSON, and GitHub Actions' annotations."""

from collections import Counter
from collections.abc import Iterator

from termcast.level.diagnostics import Diagnostic
from termcast.level.validate import Report
from termcast.text import printable


def as_json(report: Report) -> dict[str, object]:
    """Give a map's report as plain data, for `--format json`."""
    unlisted = report.totals - Counter(fault.rule for fault in report.diagnostics)
    return {
        "path": str(report.path),
        "valid": report.valid,
        "diagnostics": [_fields(fault, report) for fault in report.diagnostics],
        "unlisted": dict(unlisted),
        "not_strict": report.not_strict and _fields(report.not_strict, report),
    }


def _fields(fault: Diagnostic, report: Report) -> dict[str, object]:
    location = fault.location if fault.location and fault.location.source.path else None
    return {
        "rule": fault.rule,
        "severity": fault.severity,
        "path": location.source.name if location else str(report.path),
        "line": location and location.line,
        "column": location and location.column,
        "message": fault.message,
        "help": fault.help,
        "notes": fault.notes,
        "flags": fault.flags,
    }


def as_github(report: Report) -> Iterator[str]:
    """Give a map's diagnostics as annotations for GitHub Actions, one to a line."""
    for fault in report.diagnostics:
        yield _annotation(fault.severity, fault.rule, fault, report)
    if (fault_if_strict := report.not_strict) and not report.uses_extensions:
        yield _annotation("notice", "valid, but not under --strict", fault_if_strict, report)


def _annotation(level: str, title: str, fault: Diagnostic, report: Report) -> str:
    found = _fields(fault, report)
    properties = {"file": found["path"], "line": found["line"], "col": found["column"]}
    listed = ",".join(
        f"{name}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in (properties | {"title": title}).items()
        if value
    )
    return (
        f"::{level} {listed}::{'%0A'.join(map(_escape, (fault.message, *fault.notes, fault.help)))}"
    )


def _escape(text: str) -> str:
    return printable(text).replace("%", "%25")
