"""What stops a body or a line of sight: walls and props, and other bodies."""
