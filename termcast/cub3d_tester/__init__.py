"""Tests a student's own cub3D, by running it on good and bad maps and watching what it does."""
