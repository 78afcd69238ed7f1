PYTHON ?= python3
REPO ?= .
# `make lint` checks what all commits since this one, the last release, did to comments.
SINCE ?= 94d3d94
# lost-comment is left out: over so many commits, most comments that went were meant to.
LANES := dead-reference,signature-mismatch,stale-value,noise,restates-code,commented-out-code,essay
VENV := .venv
BIN := $(VENV)/bin
DEBIAN := $(VENV)/debian

.PHONY: run test test-debian lint install-check accuracy bench fuzz clean

run: $(VENV)/.base
	@$(BIN)/commentree count "$(REPO)"

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist worksteal $(PYTEST_FLAGS)

# Debian 12 has Python 3.11.2, whose `re` has faults that later releases mended.
test-debian: $(DEBIAN)/.ready
	$(DEBIAN)/bin/pytest -n auto --dist worksteal $(PYTEST_FLAGS) \
		tests/test_regexes.py tests/syntax tests/proof

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/commentree lanes --test
	$(BIN)/commentree audit --strict
	$(BIN)/commentree check --strict --since $(SINCE) --lanes $(LANES)

install-check: $(VENV)/.dev
	PYTHON="$(abspath $(BIN)/python)" bash .ci/install-check

accuracy: $(VENV)/.bench
	$(BIN)/python -m benchmarks.accuracy

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(PARTS)

fuzz: $(VENV)/.fuzz
	$(BIN)/python -m fuzz

clean:
	rm -rf $(VENV) dist

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q engine cli
	@touch $@

$(DEBIAN)/.ready: pyproject.toml
	/usr/bin/python3 -m venv $(DEBIAN)
	$(DEBIAN)/bin/pip install --quiet --disable-pip-version-check --editable . \
		hypothesis pytest pytest-asyncio pytest-xdist
	@touch $@

$(VENV)/.%: $(VENV)/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
