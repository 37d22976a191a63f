"""The full-screen map: `chart` works out what a player knows, and `screen` draws it."""
