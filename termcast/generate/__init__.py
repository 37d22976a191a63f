"""Generates random levels, as the text of ordinary maps."""

from termcast.generate.pipeline import generate

__all__ = ["generate"]
