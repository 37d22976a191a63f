"""Measurements of termcast beside its peers. `make bench` runs them."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game does, so one thread's time is all
