"""The game as text and data: scripts, saves, records and `--state`."""
