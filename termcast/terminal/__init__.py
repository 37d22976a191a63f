"""Talks to a terminal in bytes: learns what it can do, reads its keys and paints frames."""
