"""Failures that are the user's to fix, and so are shown without a traceback."""


class UsageError(ValueError):
    """The usage is wrong, or a file cannot be read or written. The exit status is 2."""
