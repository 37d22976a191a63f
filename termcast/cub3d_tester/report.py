"""Prints a test's findings, for a student and as JSON."""

import textwrap
from collections.abc import Iterator

from termcast.cub3d_tester.case_kinds import Kind
from termcast.cub3d_tester.observer import Outcome
from termcast.cub3d_tester.own_maps import judge
from termcast.cub3d_tester.results import Findings, Result
from termcast.files import read_lines
from termcast.report.style import Style
from termcast.text import counted, printable

_WIDTH = 80
_MOST_ROWS, _MOST_COLUMNS, _MOST_ALIKE = 20, 70, 8
_HEADINGS = {  # worst first
    Outcome.CRASHED: "crashes on",
    Outcome.HUNG: "hangs on",
    Outcome.REJECTED: "refuses",
    Outcome.ACCEPTED: "accepts",
}


def as_json(findings: Findings) -> dict[str, object]:
    cases = [
        {
            "name": result.name,
            "path": str(result.command.path),
            "expected": result.kind.expected,
            "outcome": result.outcome,
            "fault": result.is_fault,
        }
        for result in findings.results
    ]
    return {"habits": findings.habits, "cases": cases}


def as_text(findings: Findings, style: Style) -> Iterator[str]:
    """List the open cases, the habits and the faults, so that the faults end up on screen."""
    if open_cases := [result for result in findings.results if result.kind is Kind.OPEN]:
        yield style("strong", "The subject leaves these open, so only a crash is a fault:")
        for result in sorted(open_cases, key=lambda each: each.outcome):
            yield f"  {result.outcome:<9} {_named(result)}"
        yield ""
    for habit in findings.habits:
        yield from (*_paragraph("habit", habit, "warning", style), "")
    groups = [
        alike
        for outcome in _HEADINGS
        for kind in Kind
        if (alike := [r for r in findings.faults if (r.outcome, r.kind) == (outcome, kind)])
    ]
    for alike in groups:
        yield from (*_describe(alike, style), "")
    for note in findings.notes:
        yield from _paragraph("note", note, "strong", style)
    yield f"The maps are in {printable(str(findings.folder))}"
    verdict = style("valid", "no faults")
    if groups:
        faults = f"{counted(len(findings.faults), 'fault')} of {counted(len(groups), 'kind')}"
        verdict = style("error", faults)
    habits = f", and {counted(len(findings.habits), 'habit')}" if findings.habits else ""
    yield f"{counted(len(findings.results), 'case')}: {verdict}{habits}"


def _describe(alike: list[Result], style: Style) -> Iterator[str]:
    """Show one kind of fault by its smallest map."""
    first, *others = sorted(alike, key=lambda result: sum(map(len, _lines_of(result))))
    heading = f"it {_HEADINGS[first.outcome]} {first.kind.title}"
    yield f"{style('error', 'fault')}: {style('strong', heading)}"
    yield f"   {_named(first)}"
    yield from _listing(first, style)
    yield f"   {style('strong', 'subject')}: {first.kind.subject_asks}"
    if first.outcome is not Outcome.ACCEPTED:
        yield f"   {style('strong', 'program')}: {first.run.ending}"
        for line in _key_output(first.run.output):
            yield f"      {printable(line[:200])}"
    yield f"   {style('strong', 'repeat')}: {printable(first.command.for_shell())}"
    for result in others[:_MOST_ALIKE]:
        yield f"   {style('strong', 'also')}: {_named(result)}"
    if len(others) > _MOST_ALIKE:
        yield f"   ... and {len(others) - _MOST_ALIKE:,} more, which --format json lists"


def _listing(result: Result, style: Style) -> Iterator[str]:
    """List a map, or the part of a long one around its mistake, and point at that line."""
    lines = _lines_of(result)
    errors = judge(result.command.path, result.command.working_folder).errors
    marked = next((fault.location.line for fault in errors if fault.location), 0)
    start = max(0, min(marked - _MOST_ROWS // 2, len(lines) - _MOST_ROWS))
    for number, line in enumerate(lines[start : start + _MOST_ROWS], start + 1):
        mark = style("error", ">") if number == marked else " "
        text = printable(line[:_MOST_COLUMNS]) + ("..." if len(line) > _MOST_COLUMNS else "")
        yield f" {mark}{style('gutter', f'{number:3} |')} {text}".rstrip()
    if len(lines) > _MOST_ROWS:
        yield style("gutter", f"      | ... of {len(lines):,} lines in all")


def _named(result: Result) -> str:
    """Give a built-in case's file name, or an own map's path, and what it is about."""
    file_name = result.command.path.name
    name = result.name if result.name.endswith(file_name) else file_name
    return printable(f"{name}: {result.about}")


def _lines_of(result: Result) -> list[str]:
    try:
        *lines, last = read_lines(result.command.path)
    except (OSError, ValueError):  # being no map may be the point of the case
        return []
    return [*lines, last] if last else lines


def _key_output(output: str) -> list[str]:
    """Pick a sanitizer's summary from a program's output, or else its last two lines."""
    lines = [line for line in output.split("\n") if line.strip()]
    return [line for line in lines if line.startswith("SUMMARY: ")][:1] or lines[-2:]


def _paragraph(label: str, text: str, role: str, style: Style) -> list[str]:
    first, *rest = textwrap.wrap(
        f"{label}: {printable(text)}",
        _WIDTH,
        subsequent_indent="   ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [style(role, label) + first.removeprefix(label), *rest]
