PYTHON ?= python3
VENV ?= .venv
# pipecat or livekit
AGENT ?= pipecat
TESTS ?= tests
BIN := $(VENV)/bin
.DEFAULT_GOAL := demo
INSTALLED := $(VENV)/.installed

.PHONY: install demo red audit call test lint bench fixtures constraints

install: $(INSTALLED)

# Piper speaks, the judges qualify, and the release passes or fails.
demo: $(INSTALLED)
	$(BIN)/pytest suites --vox-release $(ARGS)

# The same gate on a model whose voice changes mid-dialogue. It is meant to fail.
red: $(INSTALLED)
	$(BIN)/pytest suites/release.vox.yaml -m speaker --vox-model python:changing_voice:speak

# Which broken models would the release suite let through? It fails if there is any.
audit: $(INSTALLED)
	$(BIN)/pytest suites/release.vox.yaml --vox-audit --vox-audit-require=all -n 2 $(ARGS)

# Start a real agent, call it, interrupt it and gate it. BARGE_IN=off makes it fail.
call: $(INSTALLED) .venv-$(AGENT)/.installed
	$(BIN)/pytest suites/live/$(AGENT).vox.yaml --vox-release $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest $(TESTS) -n auto --dist worksteal $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Every speed target beside its alternative. DATA holds speakers/manifest.csv.
bench: $(INSTALLED)
	$(BIN)/python -m benchmarks "$(DATA)" $(ARGS)

# Remake the audio and case lists of the built-in suites.
fixtures: $(INSTALLED)
	set -e; for maker in fixtures/*/make.py; do $(BIN)/python $$maker; done

# Pin what is installed now. torch loses its build tag, so that each machine takes its own build.
constraints:
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' | grep -viE '^(nvidia|triton)' > constraints.txt

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet $(PIP_FLAGS) --constraint constraints.txt --editable ".[dev]"
	@# Alone, because the torchaudio that they ask for does not load beside every build of torch.
	$(BIN)/pip install --quiet --constraint constraints.txt --no-deps speechbrain distillmos xls-r-sqa
	touch $@

# An agent has an environment of its own, since its pins conflict with ours.
.venv-%/.installed: suites/live/%.requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet $(PIP_FLAGS) --requirement $<
	touch $@
