"""The game as text and data: scripts, saves and `--state`."""
