"""Turns frames into bytes, and decides when they may be sent."""
