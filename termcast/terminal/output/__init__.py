"""Frames to bytes, and when they may be sent."""
