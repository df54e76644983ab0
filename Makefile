PYTHON ?= python3
BIN := .venv/bin
# The demo needs Exonym alone. The checks need every extra, and the developers' tools.
CORE := .venv/.installed-core
READY := .venv/.installed
INSTALL := $(BIN)/pip install --quiet -c constraints.txt

.PHONY: demo test lint wheel-check install constraints fit versions languages

demo: $(CORE)
	$(BIN)/exonym mine examples/news --gold examples/gold --out out
	@head -n 21 out/en-ru/lexicon.tsv

test: $(READY)
	$(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder --durations 20

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: $(READY)
	.ci/check-wheel

install: $(READY)

# Rewrites exonym/scoring/bundles/default. See docs/benchmarks.md.
DATA ?= data
WORK ?= out/fit
fit: $(READY)
	$(BIN)/python benchmarks/prepare.py $(DATA)
	$(BIN)/python benchmarks/fit.py $(DATA) --work $(WORK)

# Records what each stage gives, after its version has been raised.
versions: $(READY)
	PYTHONPATH=tests $(BIN)/python tests/tasks/test_versions.py

# Rewrites docs/languages.md from the language files.
languages: $(READY)
	$(BIN)/python docs/languages.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(CORE): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --no-compile -e .
	touch $@

$(READY): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[s3,torch,spacy,stanza,fast-align,laser,dev]'
	$(INSTALL) --no-deps laserembeddings
	touch $(CORE) $@

# Pins what is installed. A local suffix, as in torch's +cpu, would tie the pin to one build.
constraints:
	$(BIN)/pip freeze --exclude-editable --exclude uv | sed 's/+.*//' > constraints.txt
