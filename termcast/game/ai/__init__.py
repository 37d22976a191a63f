"""Monsters and bots. They give the same Commands as a keyboard, and no more."""
