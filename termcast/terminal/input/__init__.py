"""Turns a terminal's bytes into keys, and keys into commands."""
