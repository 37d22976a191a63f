"""Files to arrays: textures, sprites and sounds."""
