"""A World and a viewpoint to pixels."""
