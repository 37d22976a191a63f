"""The World and its tick. Nothing here reads a clock, a terminal or a file."""
