# Every command works from a fresh clone: the first one creates .venv.
PYTHON ?= python3
HOMEWORK ?= homework
SUBMISSIONS ?= submissions
MARKS ?= marks

BIN := $(CURDIR)/.venv/bin
READY := .venv/installed
export PATH := $(BIN):$(PATH)
export HOMEWORK
# Ignoring week=3 for its small letters would publish everything.
export WEEK ?= $(week)

.PHONY: site test test-slow lint lab refresh pdf exam homework grade formgrader export bench pins

site: $(READY)
	"$(BIN)/jupyter-book" build -W -q .

test: $(READY)
	"$(BIN)/pytest" -n 2 --dist loadfile

test-slow: $(READY)
	"$(BIN)/pytest" -m slow tests

lint: $(READY)
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"

lab: $(READY)
	"$(BIN)/jupyter" lab book

refresh: $(READY)
	"$(BIN)/python" -m tools.refresh $(NOTEBOOKS)

pdf: $(READY)
	"$(BIN)/python" -m tools.site.pdf

exam: $(READY)
	@"$(BIN)/python" -m tools.questions.exam --chapters "$(CHAPTERS)" \
		$(if $(VERSIONS),--versions "$(VERSIONS)") $(if $(SEED),--seed "$(SEED)") \
		$(if $(QUESTIONS),--questions "$(QUESTIONS)")

homework: $(READY)
	"$(BIN)/python" -m tools.homework handouts --masters "$(HOMEWORK)"

grade: $(READY)
	"$(BIN)/python" -m tools.homework grade --masters "$(HOMEWORK)" \
		--submissions "$(SUBMISSIONS)" --marks "$(MARKS)" \
		$(if $(ASSIGNMENT),--assignment "$(ASSIGNMENT)") \
		$(if $(filter yes,$(UNCONFINED)),--unconfined)

formgrader: $(READY)
	"$(BIN)/python" -m tools.homework formgrader --marks "$(MARKS)"

export: $(READY)
	@"$(BIN)/python" -m tools.homework export --marks "$(MARKS)" \
		$(if $(ROSTER),--roster "$(ROSTER)") $(if $(COLUMN),--column "$(COLUMN)") \
		$(if $(ASSIGNMENT),--assignment "$(ASSIGNMENT)") $(if $(MARKERS),--markers "$(MARKERS)")

bench: $(READY)
	"$(BIN)/python" -m benchmarks
	"$(BIN)/python" -m benchmarks.book
	"$(BIN)/python" -m benchmarks.grading

# Needs uv. Add UPGRADE=--upgrade to move to newer releases.
pins:
	echo "-e ." | uv pip compile --quiet --universal --python-version 3.11 --fork-strategy fewest \
		--no-annotate --custom-compile-command "make pins" $(UPGRADE) \
		--group site --group lab --group homework --group test \
		--output-file requirements.txt -

# A moved or copied .venv still points at its old folder, so it is made again.
ifneq ($(or $(shell cat $(READY) 2>/dev/null),$(CURDIR)),$(CURDIR))
.PHONY: $(READY)
CLEAR := --clear
endif

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo \
		"The course needs Python 3.11 to 3.13. Name one: make PYTHON=python3.13" >&2; false; }
	$(PYTHON) -m venv $(CLEAR) .venv
	"$(BIN)/python" -m pip install --quiet --requirement requirements.txt
	echo "$(CURDIR)" > $@
