"""The flags that get an invalid map through, found by trying what its diagnostics suggest."""

from dataclasses import replace

from termcast.level.linked_maps import beyond
from termcast.level.options import ValidationOptions
from termcast.level.validate import Report, check

_MOST_ROUNDS = 6  # one fault may hide the next
_TAB_WIDTHS = 4, 8, 2, 1
_RESHAPING = {"TAB_WIDTH 4", "SPACES FLOOR", "split-grid"}


def remedy(report: Report) -> ValidationOptions | None:
    """Find options with which this map and those beyond it pass, if there are any."""
    has_tabs = any("TAB_WIDTH 4" in fault.flags for fault in report.errors)
    tries = (_follow(report, width) for width in (_TAB_WIDTHS if has_tabs else _TAB_WIDTHS[:1]))
    # A wrong width can pass by cutting floor off, so the one that needs the least else is best.
    passed = [options for options in tries if options]
    return min(passed, key=lambda each: len(each.allow) + len(each.define), default=None)


def _follow(first: Report, tab_width: int) -> ValidationOptions | None:
    """Add the flags that each round's errors suggest, until the maps pass or no flag helps."""
    report = first
    options = replace(first.options, deny_warnings=False)
    for _ in range(_MOST_ROUNDS):
        # These change the grid's shape, on which the other guesses rest.
        urgent = [fault for fault in report.errors if _RESHAPING.intersection(fault.flags)]
        flags = [
            f"TAB_WIDTH {tab_width}" if word == "TAB_WIDTH 4" else word
            for fault in urgent or report.errors
            for word in fault.flags
        ]
        if not (urgent or (flags and all(fault.flags for fault in report.errors))):
            return None
        if (widened := options.with_flags(flags)) == options:
            return None
        options = widened
        report = check(first.path, options)
        if report.valid:
            broken = (each for each in beyond(report, {first.path.resolve()}) if not each.valid)
            if (report := next(broken, report)).valid:
                return options
    return None
