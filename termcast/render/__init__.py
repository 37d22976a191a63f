"""Draws a world from a viewpoint: `flat` or `heights` first, then the sprites, then the HUD."""
