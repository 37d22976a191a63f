"""Reports for people, in the manner of a compiler's."""

from collections.abc import Iterator
from itertools import groupby

from termcast.level.diagnostics import Diagnostic, Rule
from termcast.level.options import ValidationOptions
from termcast.level.read.declarations import type_name
from termcast.level.remedy import remedy
from termcast.level.validate import Report
from termcast.report.excerpt import SHADE, TRAIL, excerpt
from termcast.report.style import Style
from termcast.text import counted, printable

SHOWN_PER_RULE = 4

_KEYS = {
    Rule.LEAK: f"{TRAIL} marks the way there from the spawn",
    Rule.UNREACHABLE: f"{SHADE} marks the floor that is cut off",
    Rule.UNWINNABLE: f"{TRAIL} marks the way there from the spawn",
}
_SYMBOLS_ARE = {
    "DOOR": ("is a door", "are doors"),
    "BILLBOARD": ("is scenery", "are scenery"),
    "WALL": ("is a wall", "are walls"),
    "COLLECTIBLE": ("is a pickup", "are pickups"),
}
_ASSUMED: dict[str, str] = {
    "SPACES": "spaces are floor",
    "TAB_WIDTH": "tabs are spaces",
    Rule.MISSING_FILE: "shipped art stands in for missing files",
    Rule.MISSING_HEADER: "shipped art stands in for missing lines",
    Rule.UNKNOWN_HEADER: "unknown lines do not matter",
    Rule.UNREACHABLE: "sealed rooms are meant",
    Rule.SPLIT_GRID: "the grid ends at a blank line",
    Rule.MULTIPLE_SPAWNS: "the first spawn is yours",
    Rule.BAD_COLOUR: "the nearest colour will do",
    Rule.DUPLICATE_HEADER: "the last of a repeated key counts",
    Rule.BAD_FILE: "other art stands in for damaged files",
    Rule.DIALECT: "it is written for another engine",
}


def as_text(report: Report, style: Style) -> str:
    """Describe a map's faults in full, and then give its verdict. An allowed fault takes a line."""
    lines: list[str] = []
    for rule, group in groupby(report.diagnostics, key=lambda fault: fault.rule):
        shown = list(group)[:SHOWN_PER_RULE]
        paragraphs = [list(describe(fault, report, style)) for fault in shown]
        if more := report.totals[rule] - len(shown):
            paragraphs.append([f"... and {more:,} more of {style(shown[0].severity, rule)}"])
        if rule in report.options.allow and shown[0].severity == "warning":
            lines += [paragraph[0] for paragraph in paragraphs]
        else:
            lines += [""] if lines and lines[-1] else []
            lines += [line for paragraph in paragraphs for line in (*paragraph, "")]
    return "\n".join([*lines, *_verdict(report, style)])


def as_concise(report: Report, style: Style) -> Iterator[str]:
    """Give each diagnostic one line, as gcc does, so that an editor can jump to it."""
    for rule, group in groupby(report.diagnostics, key=lambda fault: fault.rule):
        listed = list(group)
        yield from (headline(fault, report, style) for fault in listed)
        if more := report.totals[rule] - len(listed):
            yield f"{printable(str(report.path))}: note: {more:,} more of {rule} are not listed"


def position_in_file(fault: Diagnostic, report: Report) -> str:
    """Say where a fault is, as `path:line:column` or as much of that as is known."""
    location = fault.location
    if location is None:
        return printable(str(report.path))
    if location.source.path is None:
        return location.source.name
    return f"{printable(location.source.name)}:{location.line}:{location.column}"


def headline(fault: Diagnostic, report: Report, style: Style) -> str:
    """Say in one line where a fault is, and what."""
    label = style(fault.severity, f"{fault.severity}[{fault.rule}]")
    return (
        f"{style('strong', position_in_file(fault, report))}: {label}: {printable(fault.message)}"
    )


def describe(fault: Diagnostic, report: Report, style: Style) -> Iterator[str]:
    """Describe a fault in full: its headline, the lines round it, its notes and its help."""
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
    if report.valid and (fault := report.not_strict):
        line = f"line {fault.location.line}: " if fault.location else ""
        but = style("warning", "but not under --strict")
        reason = f"{line}{fault.rule}: {printable(fault.message)}"
        if report.uses_extensions and fault.rule is Rule.MISSING_HEADER:  # as with `INCLUDE`
            reason = "its header is not the mandatory six lines"
        verdict += f", {but} ({reason})"
    elif report.level and not report.valid:
        verdict += ", and --deny warnings refuses any"
    yield verdict
    errors = {fault.rule for fault in report.errors}
    if errors == {Rule.UNREACHABLE} and not report.has_open_pocket:
        yield "   its only fault is sealed rooms, which the 42 subject allows"
    if options := remedy(report):
        yield f"   to take the map as it is, run: {printable(options.command(report.path))}"


def assumptions(report: Report, given: ValidationOptions) -> str:
    """Say in a few words what was guessed or let through, beyond the options `given`."""
    options = report.options
    types = report.legend.types
    defined = [line.split()[0] for line in options.define if line not in given.define]
    symbols = sorted(report.legend.assumed | {key[0] for key in defined if key[1:] == "_TYPE"})
    said = [
        f"{' '.join(alike)} {_SYMBOLS_ARE[name][len(alike) > 1]}"
        for name in _SYMBOLS_ARE
        if (alike := [symbol for symbol in symbols if type_name(types[symbol]) == name])
    ]
    causes = [
        *defined,
        *sorted((options.allow - given.allow) & set(report.totals)),
        *({Rule.DIALECT} & set(report.totals)),
    ]
    said += [_ASSUMED[cause] for cause in causes if cause in _ASSUMED]
    if any(cause not in _ASSUMED and cause[1:] not in ("_TYPE", "_HARD") for cause in defined):
        said.append("text after a path does not matter")
    return "; ".join(said)


def summary(valid: int, total: int, not_strict: int) -> str:
    """Count the verdicts of several maps, in one line."""
    note = f" ({not_strict:,} only without --strict)" if not_strict else ""
    return f"{counted(total, 'map')}: {valid:,} valid{note}, {total - valid:,} invalid"
