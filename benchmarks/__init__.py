"""Measurements of termcast beside its peers. `make bench` runs them."""
