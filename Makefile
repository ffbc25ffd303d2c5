PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --compile --constraint constraints.txt
WORKERS := -n auto --dist loadgroup --no-loadscope-reorder

.PHONY: setup clips compiled test sweep lint bench gallery translations

setup: .venv/.ready

clips: setup
	$(BIN)/costbowl build

# Under PYTHONDONTWRITEBYTECODE, each Python of a test or a benchmark would compile the source.
compiled: .venv/.ready-to-test
	$(BIN)/python -m compileall -q api core scenes publish

test: compiled
	$(BIN)/pytest -q $(WORKERS) -m "not sweep"

sweep: compiled
	sh system-packages.sh sweep
	$(BIN)/pytest -q $(WORKERS) -m sweep

lint: .venv/.ready-to-test build/typing/costbowl
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=build/typing $(BIN)/lint-imports

bench: compiled
	$(BIN)/python bench/run.py $(ARGS)

gallery: .venv/.ready-to-test
	$(BIN)/python docs/make_pictures.py $(ARGS)

translations: setup
	@$(BIN)/python tests/translations.py $(ARGS)

.venv/.ready: pyproject.toml constraints.txt conda-packages.txt
	PYTHON=$(PYTHON) sh make-venv.sh
	$(INSTALL) --editable .
	touch $@

.venv/.ready-to-test: .venv/.ready
	sh system-packages.sh test
	$(INSTALL) --editable ".[dev,narration,slides]"
	touch $@

# The four folders install as one package; mypy and editors need to see that as a real tree.
# With __init__.py as a stub, Python sees a namespace there, which lint-imports needs.
build/typing/costbowl: api
	rm -rf $@
	mkdir -p $@
	for part in api/[a-z]*.py core scenes publish; do ln -s ../../../$$part $@/; done
	ln -s ../../../api/__init__.py $@/__init__.pyi
