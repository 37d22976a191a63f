"""Joins the game to terminals: the session loop, the local tty, menus, sound and saves."""
