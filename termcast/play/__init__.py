"""Joins the game to terminals: the session loop, the local tty, the SSH server, sound, saves."""
