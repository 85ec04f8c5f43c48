# Each target sets up what it needs, from uv.lock. Only Python 3.11+ and make must be installed.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --locked --python $(PYTHON)
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: run test lint bench

run: $(UV)
	$(RUN) --no-dev maze serve $(ARGS)

test: $(UV)
	$(RUN) --extra postgres python -m tests.browser.chromium
	$(RUN) --extra postgres pytest -n auto --maxprocesses 4 --dist worksteal -rsfE $(ARGS)

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(BIOME) ci --error-on-warnings

bench: $(UV)
	$(RUN) python -m tests.browser.chromium
	$(RUN) --group bench python -m tests.benchmarks $(ARGS)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv==0.14.0
