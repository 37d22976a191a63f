"""A visit that starts at the title screen, and the menus that only a server has."""
