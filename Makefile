# Each target sets up all that it needs, in a virtual environment of its own.

PYTHON ?= python3
# batgrl needs 3.13 or later.
BENCH_PYTHON ?= $(shell for python in python3.13 $(wildcard $(HOME)/.pyenv/versions/3.13*/bin/python) \
	$(PYTHON); do $$python -c '' 2>/dev/null && echo $$python && break; done)
PIP = -m pip install --quiet --disable-pip-version-check

.PHONY: play test check bench art film clean

play: .venv/.play
	@.venv/bin/termcast $(ARGS)

# Many tests wait on a terminal, so more run at once than there may be cores.
test: .venv/.dev
	.venv/bin/pytest -n 4 $(ARGS)

check: .venv/.dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

bench: .venv-bench/.ready
	@.venv-bench/bin/python -m benchmarks $(ARGS)

film: .venv/.play
	.venv/bin/termcast --script docs/play.txt --record docs/play.gif --fps 10 --size 100x27

art: .venv/.play
	.venv/bin/python -m tools.art

clean:
	rm -rf .venv .venv-bench build dist

.venv/.play: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python $(PIP) --editable .
	@.venv/bin/python $(PIP) --editable '.[audio]' >/dev/null 2>&1 \
		|| echo 'No sound: it needs a C compiler and, on Linux, the ALSA headers.'
	@touch $@

.venv/.dev: .venv/.play
	.venv/bin/python $(PIP) --editable '.[dev]'
	@touch $@

# terminal_dungeon's only other dependency reads the keyboard, which the benchmark does not.
.venv-bench/.ready: pyproject.toml benchmarks/requirements.txt
	$(BENCH_PYTHON) -m venv .venv-bench
	.venv-bench/bin/python $(PIP) --editable . --requirement benchmarks/requirements.txt
	.venv-bench/bin/python $(PIP) --no-deps terminal_dungeon==0.1.2
	@touch $@
