"""The panels that take the keys while they are open."""
