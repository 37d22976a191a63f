"""Failures that are the user's to fix, and so are shown without a traceback."""


class UsageError(ValueError):
    """Wrong usage, or a file that cannot be read or written: exit status 2."""
