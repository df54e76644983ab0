PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo test lint wheel-check install constraints

demo: $(READY)
	$(BIN)/exonym mine examples/news --gold examples/gold --out out
	@head -n 21 out/en-ru/lexicon.tsv

test: $(READY)
	$(BIN)/pytest -n 2 --dist loadgroup

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: $(READY)
	.ci/check-wheel

install: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e '.[s3,stanza,fast-align,laser,dev]'
	$(BIN)/pip install --quiet -c constraints.txt --no-deps laserembeddings
	touch $@

# Pins what is installed. A local suffix, as in torch's +cpu, would tie the pin to one build.
constraints:
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt
