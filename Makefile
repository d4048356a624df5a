# Every target sets up what it needs in $(VENV), from the pins in requirements/.

PYTHON ?= python3
VENV ?= .venv
UV ?= uv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: help run test test-all lint bench soak screenshots catalogue pins venv \
	install-runtime install-demo install-dev

help:
	@echo "make run          run the bot, or the demo if there is no token"
	@echo "make test         run the quick tests; ARGS='-k war' passes options to pytest"
	@echo "make test-all     run the slow ones too: real processes, the browser and installing"
	@echo "make lint         check style, types and imports"
	@echo "make bench        measure speed"
	@echo "make soak         kill the bot under load 200 times, run 2,000 storms, and upgrade"
	@echo "make screenshots  take the README's pictures again"
	@echo "make catalogue    gather the English messages from the source"
	@echo "make pins         rewrite requirements/ with uv; ARGS=--upgrade takes newer releases"

# The bot's own settings say whether there is a token. If they are wrong, warbot says how.
NO_TOKEN = import sys, bot.config; sys.exit(0 if bot.config.load_config().token is None else 1)
run: install-runtime
	@if "$(BIN)/python" -c '$(NO_TOKEN)' 2>/dev/null; then \
		"$(MAKE)" --no-print-directory install-demo; fi
	@"$(BIN)/warbot"

# The tests start many programs, and should not compile the bot for each.
PYTEST = PYTHONDONTWRITEBYTECODE= "$(BIN)/pytest" -n auto --dist worksteal
test: install-dev
	$(PYTEST) -m "not slow" $(ARGS)

test-all: install-dev
	$(PYTEST) $(ARGS)

lint: install-dev
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

bench: install-dev
	"$(BIN)/python" -m benchmarks $(ARGS)

soak: install-dev
	"$(BIN)/python" -m benchmarks.kills $(ARGS)
	"$(BIN)/python" -m benchmarks.storms
	"$(BIN)/python" -m benchmarks.upgrade

screenshots: install-dev
	"$(BIN)/python" -m tests.browser.screenshots $(ARGS)

catalogue: install-dev
	"$(BIN)/python" -m tests.support.catalogue

# The smaller sets follow dev.txt, so that what ships is what was tested.
COMPILE = $(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
	pyproject.toml --extra postgres $(ARGS)
pins:
	$(COMPILE) --extra demo --extra dev requirements/tools.txt -o requirements/dev.txt
	$(COMPILE) --extra demo -c requirements/dev.txt -o requirements/demo.txt
	$(COMPILE) -c requirements/dev.txt -o requirements/runtime.txt

# Looks for pip, because a venv that failed half-way has a python and nothing else.
venv:
	@test -x "$(BIN)/pip" && test -x "$(BIN)/python" && exit 0; \
	"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "warbot needs Python 3.11 or newer, and $(PYTHON) is older or missing." \
			"Install one and name it, as in: make run PYTHON=python3.13" >&2; exit 1; }; \
	"$(PYTHON)" -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment." \
			"On Debian or Ubuntu, run: sudo apt install python3-venv" >&2; exit 1; }; \
	rm -f "$(VENV)/installed"; "$(PYTHON)" -m venv "$(VENV)"

# A checksum and not a date decides, so that switching branches reinstalls nothing needlessly.
# It takes in this folder's path, which an editable install points at.
# dev includes demo, which includes runtime.
install-runtime install-demo install-dev: install-%: venv
	@sum=$$( (pwd; cat pyproject.toml requirements/*.txt) | cksum); \
	grep -qsxF -e "$* $$sum" -e "$(subst runtime,demo,$*) $$sum" -e "dev $$sum" \
		"$(VENV)/installed" && exit 0; \
	echo "Installing warbot's dependencies into $(VENV) ..."; \
	rm -f "$(VENV)/installed"; \
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check --no-deps \
		-r requirements/$*.txt -e . && echo "$* $$sum" > "$(VENV)/installed"
