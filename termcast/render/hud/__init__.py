"""Draws the HUD over the view. Effects stay local, since tinting it all resends every cell."""
