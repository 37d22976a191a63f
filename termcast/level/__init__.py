"""Text to a checked Level. `gate.check` is the way in."""
