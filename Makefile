# Every command works from a fresh clone, and installs into .venv only what it needs.
PYTHON ?= python3
HOMEWORK ?= homework
SUBMISSIONS ?= submissions
MARKS ?= marks

BIN := $(CURDIR)/.venv/bin
READY := .venv/ready
export PATH := $(BIN):$(PATH)
export HOMEWORK
# uv installs no bytecode, so each kernel would compile SymPy again.
unexport PYTHONDONTWRITEBYTECODE
# Ignoring week=3 for its small letters would publish everything.
export WEEK ?= $(week)

.PHONY: site test test-slow lint lab refresh pdf exam homework grade formgrader export bench pins

site: $(READY)-site
	"$(BIN)/jupyter-book" build -W -q .

test: $(READY)-test
	"$(BIN)/pytest" -n 2 --dist loadfile

test-slow: $(READY)-test
	"$(BIN)/pytest" -n 2 --dist loadfile -m slow tests

lint: $(READY)-test
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"

lab: $(READY)-lab
	"$(BIN)/jupyter" lab book

refresh: $(READY)-run
	"$(BIN)/python" -m tools.notebooks.refresh $(NOTEBOOKS)

pdf: $(READY)-site
	"$(BIN)/python" -m tools.site.pdf

exam: $(READY)-exam
	@"$(BIN)/python" -m tools.questions.exam --chapters "$(CHAPTERS)" \
		$(if $(VERSIONS),--versions "$(VERSIONS)") $(if $(SEED),--seed "$(SEED)") \
		$(if $(QUESTIONS),--questions "$(QUESTIONS)")

homework: $(READY)-homework
	@"$(BIN)/python" -m tools.homework handouts --masters "$(HOMEWORK)"

grade: $(READY)-compiled
	@"$(BIN)/python" -m tools.homework grade --masters "$(HOMEWORK)" \
		--submissions "$(SUBMISSIONS)" --marks "$(MARKS)" \
		$(if $(ASSIGNMENT),--assignment "$(ASSIGNMENT)") \
		$(if $(filter yes,$(UNCONFINED)),--unconfined)

formgrader: $(READY)-homework
	@"$(BIN)/python" -m tools.homework formgrader --marks "$(MARKS)"

export: $(READY)-homework
	@"$(BIN)/python" -m tools.homework export --marks "$(MARKS)" \
		$(if $(ROSTER),--roster "$(ROSTER)") $(if $(COLUMN),--column "$(COLUMN)") \
		$(if $(ASSIGNMENT),--assignment "$(ASSIGNMENT)") $(if $(MARKERS),--markers "$(MARKERS)")

bench: $(READY)-test
	"$(BIN)/python" -m benchmarks
	"$(BIN)/python" -m benchmarks.book
	"$(BIN)/python" -m benchmarks.grading

# Add UPGRADE=--upgrade to move to newer releases.
# Starting from 3.8 makes uv write the lower bound of 3.11 on each pin.
pins: $(READY)
	@echo "-e ." | $(UV) pip compile --quiet --universal --python-version 3.8 --fork-strategy fewest \
		--no-annotate --custom-compile-command "make pins" $(UPGRADE) \
		--group lab --group test --output-file requirements.txt -

# uv doesn't read pip's settings, so it is told of a campus's own index.
UV = UV_DEFAULT_INDEX="$${UV_DEFAULT_INDEX:-$$("$(BIN)/python" -m pip config list \
	| sed -n "s/.*\.index-url='\(.*\)'/\1/p" | head -n 1)}" "$(BIN)/uv" --system-certs

# Other packages ask for these, but only JupyterLab uses them. Merely being installed,
# debugpy and jedi slow the start of each kernel, and rfc3987-syntax that of each command.
UNUSED = debugpy ipywidgets jedi jupyterlab notebook rfc3987-syntax
$(READY)-lab: UNUSED = rfc3987-syntax

$(READY)-%: requirements.txt pyproject.toml Makefile $(READY)
	@echo "Installing the packages for $*..."
	@sed '/^-e /d' requirements.txt > $@.pins
	@printf '%s\n' $(UNUSED) > $@.unused
	@$(UV) pip install --quiet --python .venv --editable . --group $* \
		--constraints $@.pins --excludes $@.unused
	@touch $@

# A confined Python can't save bytecode, and would compile SymPy for each submission.
$(READY)-compiled: $(READY)-homework
	@"$(BIN)/python" -m compileall -qq -j 0 .venv/lib || true
	@touch $@

# A moved or copied .venv still points at its old folder, so it is made again.
ifneq ($(or $(shell cat $(READY) 2>/dev/null),$(CURDIR)),$(CURDIR))
.PHONY: $(READY)
CLEAR := --clear
endif

$(READY):
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))' || { echo \
		"The course needs Python 3.11 to 3.15. Name one: make PYTHON=python3.14" >&2; false; }
	$(PYTHON) -m venv $(CLEAR) .venv
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check \
		"$$(grep '^uv==' requirements.txt)"
	@echo "$(CURDIR)" > $@
