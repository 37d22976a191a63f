"""Random levels, written as ordinary maps."""

from termcast.generate.building import generate

__all__ = ["generate"]
