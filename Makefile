PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
NODE_READY := node_modules/.ready

.PHONY: demo test test-slow laid-out manual lint bench bench-training search-check fuzz examples versions-check soak install-check learning-check audit-check patch-check focus-check cluster-check wheels-check docs-check levels strength policies baselines bench-simulator bench-serving bench-export export-check bench-forecasts xp-budget calibrate referee reach bans tables pairs clean

demo: $(READY)
	$(BIN)/quintain audit trinakum --effort quick

test: $(READY)
	$(BIN)/python -m pytest -q --numprocesses 2 --dist loadfile -m "not slow"

test-slow: $(READY) $(NODE_READY)
	$(BIN)/python -m pytest -q --numprocesses 2 --dist loadfile -m slow

# mypy, import-linter and mkdocstrings cannot follow the package-dir mapping, so they read a copy that is laid out as installed.
laid-out:
	rm -rf build/typed && mkdir -p build/typed && cp -R app build/typed/quintain
	cp -R envs agents training evaluation build/typed/quintain

manual: $(READY) laid-out
	$(BIN)/mkdocs build --strict

lint: $(READY) $(NODE_READY) laid-out
	node_modules/.bin/eslint evaluation/pages app/board app/exporting tests/app/exporting
	node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --target es2022 --lib es2022,dom,dom.iterable evaluation/pages/*.js
	node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --target es2022 --module es2022 --moduleResolution bundler --skipLibCheck app/exporting/web/*.js app/board/*.js app/board/site/*.js evaluation/pages/board.js
	$(BIN)/python -m ziglang fmt --check app/exporting/runtime
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONPATH=build/typed $(BIN)/lint-imports --no-cache --no-logo
	MYPYPATH=build/typed $(BIN)/mypy build/typed/quintain benchmarks/*.py benchmarks/*/*.py docs/*.py examples/brawl/brawl.py examples/delve/delve.py examples/sb3_*.py

bench: $(READY) build/peers/.ready
	$(BIN)/python benchmarks/stepping.py $(ARGS)

build/peers/.ready: benchmarks/peers.txt
	$(PYTHON) -m venv build/peers
	build/peers/bin/python -m pip install --quiet --requirement benchmarks/peers.txt
	touch $@

bench-training: $(READY)
	$(BIN)/python benchmarks/training.py

search-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_search.py

fuzz: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_fuzz.py

examples: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_examples.py

versions-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_versions.py

soak: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_soak.py

install-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_install.py

learning-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_learning.py

audit-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_audit.py

patch-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_patches.py

export-check: $(READY) $(NODE_READY)
	$(BIN)/python -m pytest -q -s tests/long/check_export.py $(ARGS)

focus-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_focus.py

cluster-check: $(READY)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt ray
	$(BIN)/python -m pytest -q -s tests/long/check_cluster.py

wheels-check: $(READY)
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m pytest -q tests/long/check_wheels.py

docs-check: $(READY)
	$(BIN)/python -m pytest -q -s tests/long/check_docs.py

policies: $(READY)
	$(BIN)/python benchmarks/policies/ship.py

levels: $(READY)
	$(BIN)/python benchmarks/policies/strength.py levels

strength: $(READY)
	$(BIN)/python benchmarks/policies/strength.py $(ARGS); players=$$?; \
	$(if $(ARGS),true,$(BIN)/python -m pytest -q -s tests/long/check_learning.py -k "safe_draw or party_game or planes") && exit $$players

baselines: $(READY)
	$(BIN)/python benchmarks/baselines.py $(ARGS)

bench-simulator: $(READY)
	$(BIN)/python benchmarks/dnd_simulator.py $(ARGS)

bench-serving: $(READY)
	$(BIN)/python benchmarks/serving.py

bench-export: $(READY)
	$(BIN)/python benchmarks/exported.py $(ARGS)

bench-forecasts: $(READY)
	$(BIN)/python benchmarks/forecasts.py $(ARGS)

xp-budget: $(READY)
	$(BIN)/python docs/xp_budget.py

calibrate: $(READY)
	$(BIN)/python benchmarks/calibration/calibrate.py $(ARGS)

referee: $(READY)
	$(BIN)/python benchmarks/calibration/referee.py $(ARGS)

reach: $(READY)
	$(BIN)/python benchmarks/calibration/reach.py $(ARGS)

bans: $(READY)
	$(BIN)/python benchmarks/calibration/bans.py $(ARGS)

tables: $(READY)
	$(BIN)/python docs/tables.py
	$(BIN)/python tests/playthrough.py
	$(BIN)/python tests/interface.py

pairs: $(READY)
	$(BIN)/python docs/nine_pairs.py

clean:
	rm -rf .venv node_modules build *.egg-info .mypy_cache .pytest_cache .ruff_cache

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[train,serve,export,record]" build httpx import-linter jsonschema mkdocs-material mkdocstrings-python mypy playwright pygame-ce pytest pytest-xdist ruff schemathesis supersuit
	touch $@

$(NODE_READY): package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error
	touch $@
