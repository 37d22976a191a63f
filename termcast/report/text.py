"""Reports for people, in the manner of a compiler's."""

from collections.abc import Iterator
from itertools import groupby

from termcast.level.diagnostics import Diagnostic, Rule
from termcast.level.validate import Report
from termcast.report.excerpt import SHADE, TRAIL, excerpt
from termcast.report.style import Style
from termcast.text import counted, printable

SHOWN_PER_RULE = 4

_KEYS = {
    Rule.LEAK: f"{TRAIL} marks the way there from the spawn",
    Rule.UNREACHABLE: f"{SHADE} marks the floor that is cut off",
}


def as_text(report: Report, style: Style) -> str:
    """The faults, then the verdict."""
    lines: list[str] = []
    for rule, group in groupby(report.diagnostics, key=lambda fault: fault.rule):
        shown = list(group)[:SHOWN_PER_RULE]
        for fault in shown:
            lines += [*describe(fault, report, style), ""]
        if more := report.totals[rule] - len(shown):
            lines += [f"... and {more:,} more of {style(shown[0].severity, rule)}", ""]
    return "\n".join([*lines, *_verdict(report, style)])


def position_in_file(fault: Diagnostic, report: Report) -> str:
    location = fault.location
    if location is None:
        return printable(str(report.path))
    if location.source.path is None:
        return location.source.name
    return f"{printable(location.source.name)}:{location.line}:{location.column}"


def headline(fault: Diagnostic, report: Report, style: Style) -> str:
    label = style(fault.severity, f"{fault.severity}[{fault.rule}]")
    return (
        f"{style('strong', position_in_file(fault, report))}: {label}: {printable(fault.message)}"
    )


def describe(fault: Diagnostic, report: Report, style: Style) -> Iterator[str]:
    yield headline(fault, report, style)
    in_grid = range(0)
    for grid in (report.grid, report.overlay):
        if grid and fault.location and grid.holds(fault.location):
            in_grid = grid.lines
    shown = list(excerpt(fault, in_grid, style))
    yield from shown
    key = _KEYS.get(fault.rule)
    for note in (*fault.notes, *([key] if key and any(key[0] in line for line in shown) else [])):
        yield f"   {style('strong', 'note')}: {printable(note)}"
    yield f"   {style('strong', 'help')}: {printable(fault.help)}"


def _verdict(report: Report, style: Style) -> Iterator[str]:
    severities = {fault.rule: fault.severity for fault in report.diagnostics}
    counts = ""
    for severity in ("error", "warning"):
        if count := sum(n for rule, n in report.totals.items() if severities[rule] == severity):
            counts += f", {counted(count, severity)}"
    word = style("valid", "valid") if report.valid else style("error", "invalid")
    verdict = f"{printable(str(report.path))}: {word}{counts}"
    if fault := report.not_strict:
        line = f"line {fault.location.line}: " if fault.location else ""
        but = style("warning", "but not under --strict")
        verdict += f", {but} ({line}{fault.rule}: {printable(fault.message)})"
    yield verdict
    if report.errors and all(fault.flags for fault in report.errors):
        flags = dict.fromkeys(fault.flags for fault in report.errors)
        command = report.options.command(report.path, *(word for flag in flags for word in flag))
        yield f"   to take the map as it is, run: {printable(command)}"


def summary(valid: int, total: int, not_strict: int) -> str:
    note = f" ({not_strict:,} only without --strict)" if not_strict else ""
    return f"{counted(total, 'map')}: {valid:,} valid{note}, {total - valid:,} invalid"
