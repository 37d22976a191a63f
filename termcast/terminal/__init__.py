"""Bytes both ways: what a terminal can do, its keys, and frames to show on it."""
