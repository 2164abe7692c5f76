PYTHON ?= python3
VENV ?= .venv
# pipecat or livekit
AGENT ?= pipecat
TESTS ?= tests
BIN := $(VENV)/bin
.DEFAULT_GOAL := demo
INSTALLED := $(VENV)/.installed
# The demo needs only two small extras, unless everything is installed already.
DEMO := $(if $(wildcard $(INSTALLED)),$(VENV),.venv-demo)
RELEASE := $(DEMO)/bin/pytest -q suites/release.vox.yaml

.PHONY: install demo red audit suites call test test-fast lint docs bench fixtures constraints lowest

install: $(INSTALLED)

# Piper speaks, the judges qualify, and the release passes or fails.
demo: $(DEMO)/.installed
	$(RELEASE) --vox-release $(ARGS)

# The same gate on a model whose voice changes mid-dialogue. It is meant to fail.
red: $(DEMO)/.installed
	$(RELEASE) -m speaker --vox-model python:changing_voice:speak

# Which broken models would the release suite let through? It fails if there is any.
audit: $(DEMO)/.installed
	$(RELEASE) --vox-audit --vox-audit-require=all $(ARGS)

# Every built-in suite: each judge's qualification, the benchmarks and the plain tests.
suites: $(INSTALLED)
	$(BIN)/pytest suites --vox-release $(ARGS)

# Start a real agent, call it, interrupt it and gate it. BARGE_IN=off makes it fail.
call: $(INSTALLED) .venv-$(AGENT)/.installed
	$(BIN)/pytest suites/live/$(AGENT).vox.yaml --vox-release $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest $(TESTS) -n auto --dist worksteal $(ARGS)

# Without the tests that start pytest or a browser, that place a call, or that take seconds each.
test-fast: $(INSTALLED)
	$(BIN)/pytest $(TESTS) -n auto --dist worksteal -m "not slow" $(ARGS)

# The tests of what each library does for us, with every library but torch's at its lower bound.
LOWEST := tests/readers tests/audio/test_formats.py tests/reports/test_files.py \
	tests/engine/test_cluster.py tests/live/test_hosted.py tests/strategies/test_strategies.py \
	$(foreach name,gemini minilm openai piper services,tests/backends/test_$(name).py) \
	tests/tasks/words/test_languages.py tests/tasks/words/test_normaliser.py
lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) .ci/lowest.py > .venv-lowest/constraints.txt
	.venv-lowest/bin/pip install --quiet --constraint .venv-lowest/constraints.txt \
		--editable ".[judges,piper,live,av,allure,cluster,hypothesis]" \
		jiwer jsonschema pytest-xdist trustme
	.venv-lowest/bin/pytest $(LOWEST) $(ARGS)

# The pages and the schema that are generated from the code.
docs: $(INSTALLED)
	$(BIN)/python -m scripts.reference
	$(BIN)/voxcheck schema > suite.schema.json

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

.venv-demo/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --no-compile --constraint constraints.txt --editable ".[judges,piper]"
	touch $@

# An agent has an environment of its own, since its pins conflict with ours.
.venv-%/.installed: suites/live/%.requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet $(PIP_FLAGS) --requirement $<
	touch $@
