"""Text to a checked Level. `validate.check` is the way in."""
