"""What must hold of a grid once it has been read."""
