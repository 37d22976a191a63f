"""A terminal's bytes to keys, and keys to Commands."""
