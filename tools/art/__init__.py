"""Draws every image and synthesises every sound in assets/. Run `python -m tools.art`.

The style is flat on purpose: large areas of exactly one colour survive shrinking to a few
pixels, and a terminal is only sent a colour when it differs from the one before.
"""
