# make                 the extension and the pg_naming program
# make install         both; honours PG_CONFIG, PREFIX and DESTDIR
# make demo            install missing packages, build, and rename a sample database on a throw-away server
# make test            likewise, and run the tests
# make deps            install the missing packages alone
# make lint            formatters, linters, and the compiler's warnings as errors
# make bench           the benchmarks
# make dist            the source archive for PGXN, in build/dist
# make deb             the Debian packages, in build/dist
# make test-versions   the tests that depend on the server on each of VERSIONS, and pg_upgrade
# make test-packages   install from each of PACKAGES into a temporary folder, and rename a database
# make test-sanitized  the unit tests, the fuzzers' saved inputs and the extension under AddressSanitizer and UBSan
# make test-generated  SCHEMAS made-up schemas from SEED on, of one FAMILY or all, each run before and after a rename
# make test-tangled    random queries from SEED whose names collide, none of which may be refused
# make test-templates  CONVENTIONS made-up schemas and conventions from SEED on, each of which apply must settle
# make test-literals   LITERALS statements in the strings of each language, rewritten and then run
# make test-exports    the files for dbt and Kafka Connect, read by Java and by conda-forge's dbt-core, or that of DBT_PYTHON
# make fuzz            each of FUZZERS, or all, for FUZZ_SECONDS

PG_CONFIG ?= pg_config
PREFIX ?= /usr/local
BUILD ?= build
OPTIMIZE ?= -O2
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# The large units of scripts/folders.txt take a fraction of the time. The build for debugging goes file by file.
UNITY ?= $(if $(filter -O0,$(OPTIMIZE)),0,1)
VERSIONS ?= 14 15 16 17 18
PACKAGES ?= deb archive clone
FUZZ_SECONDS ?= 120
SCHEMAS ?= 20000
CONVENTIONS ?= 1000
LITERALS ?= 500
SEED ?= 0
export PG_CONFIG BUILD JOBS

# These goals start on a machine that may have no PostgreSQL yet, so they must not read PGXS.
FRONT_GOALS = deps demo test lint bench dist deb test-versions test-packages test-sanitized test-generated test-tangled test-templates test-literals test-exports fuzz

ifeq ($(filter-out $(FRONT_GOALS),$(or $(MAKECMDGOALS),all)),)

.NOTPARALLEL:
.PHONY: $(FRONT_GOALS)
MAKEFLAGS += --no-print-directory

deps:
	scripts/deps.sh build server test lint package sanitize

# The sample database is tiny, so the demo has a build of its own without optimisation, which takes half the time.
demo:
	@scripts/deps.sh build server
	@$(MAKE) -s stage-apart BUILD=$(BUILD)/demo OPTIMIZE=-O0 UNITY=1
	@BUILD=$(BUILD)/demo scripts/with-server.sh scripts/demo.sh

test:
	scripts/deps.sh build server test
	$(MAKE) stage unit-tests
	scripts/with-server.sh scripts/test.sh unit sql python

test-tangled:
	scripts/deps.sh build server test
	$(MAKE) stage
	NAMING_TANGLES=2000 NAMING_SEED=$(SEED) scripts/with-server.sh scripts/pytest.sh tests/integration/proof/test_static_sql.py

test-templates:
	scripts/deps.sh build server test
	$(MAKE) stage
	NAMING_CONVENTIONS=$(CONVENTIONS) NAMING_SEED=$(SEED) scripts/with-server.sh scripts/pytest.sh -s tests/integration/rename/test_templates_are_stable.py

test-generated:
	scripts/deps.sh build server test
	$(MAKE) stage
	NAMING_SCHEMAS=$(SCHEMAS) NAMING_SEED=$(SEED) NAMING_FAMILY='$(FAMILY)' scripts/with-server.sh scripts/pytest.sh -s tests/integration/behaviour

test-literals:
	scripts/deps.sh build server test literals
	$(MAKE) stage
	NAMING_LITERALS=$(LITERALS) NAMING_SEED=$(SEED) scripts/with-server.sh scripts/pytest.sh tests/integration/application/test_literals.py

# Debian has no package of dbt.
DBT_PYTHON ?= $(abspath $(BUILD))/dbt/bin/python
test-exports:
	scripts/deps.sh build server test exports
	command -v $(DBT_PYTHON) || micromamba create --quiet --yes --prefix $(abspath $(BUILD))/dbt --channel conda-forge dbt-core=1.11
	$(MAKE) stage
	NAMING_DBT_PYTHON=$(DBT_PYTHON) scripts/with-server.sh scripts/pytest.sh tests/cli/test_export_movers.py

lint:
	scripts/deps.sh build server test lint
	$(MAKE) WERROR=1 all
	scripts/lint.sh

bench:
	scripts/deps.sh build server test bench
	$(MAKE) stage benchmarks
	scripts/with-server.sh scripts/bench.sh

dist:
	scripts/deps.sh package
	scripts/package/archive.sh

deb:
	scripts/deps.sh build package
	$(MAKE) all
	+scripts/package/deb.sh

test-versions:
	scripts/deps.sh build server test
	+scripts/test-versions.sh $(VERSIONS)

test-packages:
	scripts/deps.sh build server package
	+scripts/package/test.sh $(PACKAGES)

SANITIZED = CXX=clang++ UNITY=1 \
	CXXFLAGS='-gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'

test-sanitized:
	scripts/deps.sh build server test sanitize
	$(MAKE) $(SANITIZED) BUILD=$(BUILD)/sanitized OPTIMIZE=-O0 stage-apart unit-tests fuzzers
	BUILD=$(BUILD)/sanitized scripts/test.sh unit
	BUILD=$(BUILD)/sanitized scripts/fuzz.sh 0
	BUILD=$(BUILD)/sanitized scripts/with-sanitizers.sh scripts/with-server.sh scripts/test.sh sql routines

# Optimised, which takes longer to build and tries several times as many inputs.
fuzz:
	scripts/deps.sh build sanitize
	$(MAKE) $(SANITIZED) BUILD=$(BUILD)/fuzzing OPTIMIZE=-O1 fuzzers
	BUILD=$(BUILD)/fuzzing scripts/fuzz.sh $(FUZZ_SECONDS) $(FUZZERS)

else ifneq ($(filter $(FRONT_GOALS),$(MAKECMDGOALS)),)
$(error Run "make $(firstword $(filter $(FRONT_GOALS),$(MAKECMDGOALS)))" on its own)
else
include scripts/make/build.mk
endif
