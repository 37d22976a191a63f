"""Measures the level generator and the balance of Endless. Run `python -m tools.survey --help`."""
