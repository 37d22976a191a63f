"""The rules that `--allow` can turn into warnings.

`--help` lists them, so this module imports no numpy.
"""

ALLOWABLE = (
    "unreachable",
    "missing-file",
    "unknown-header",
    "missing-header",
    "split-grid",
    "multiple-spawns",
    "bad-colour",
    "duplicate-header",
    "bad-file",
)
