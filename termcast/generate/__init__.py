"""Random levels, written as ordinary maps."""
