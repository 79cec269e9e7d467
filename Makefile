MVN ?= mvn -B
PREFIX ?= /usr/local
export MVN

TEST = $(MVN) -T 2 test -Dconformance.forks=2

.PHONY: all gate demo pilot wallet test test-all test-jcardsim lint format bench bench-host bench-server fuzz cap sizes alu budget dist install clean

all: ## Build build/bin/veilcard
	@MVN="$(MVN) -q" scripts/build.sh

gate: ## Build build/veilcard-gate, the small program for a gate's computer
	@MVN="$(MVN) -q" scripts/build-gate.sh

demo: all ## Issue, show and verify a credential on every profile
	@build/bin/veilcard demo --all-profiles

pilot: all ## Start a small ticketing pilot on simulated cards
	@scripts/pilot.sh

wallet: all ## Issue to a simulated card and verify it over HTTP
	@scripts/wallet.sh

test: ## Run the tests
	$(TEST)

test-all: test test-jcardsim ## Run the exhaustive sweeps as well
	$(TEST) -Dtests.excluded= -Dgroups=exhaustive

test-jcardsim: ## Run the conformance suite on unmodified jCardSim
	$(TEST) -pl simulator-tests -am -Dgroups=card -Dveilcard.platforms=jcardsim

lint: ## Check format, lint and types
	$(MVN) -Plint spotless:check test-compile
	$(MAKE) -C card-multos lint
	cd simulator-tests/gabi && go vet ./... && test -z "$$(gofmt -l .)"
	cd simulator-tests/zkryptium && cargo fmt --check && \
	  cargo clippy --quiet --locked --target-dir ../../build/zkryptium -- -D warnings
	cd simulator-tests/openid4vc && npm ci --no-audit --no-fund --silent && npm run --silent lint
	shellcheck -x .ci/run scripts/*.sh terminal/cli/src/main/launcher/veilcard \
	  terminal/ticketing/gate/src/main/launcher/veilcard-gate

format: ## Reformat the sources
	$(MVN) -q spotless:apply
	$(MAKE) -C card-multos format

bench: all ## Regenerate the card times in docs/performance.md and the README
	@scripts/bench.sh

bench-host: all ## Time the host's code beside zkryptium and gabi; regenerate docs/choosing-a-scheme.md
	@scripts/bench-host.sh

bench-server: all ## Measure the wallet and the server into docs/performance.md; PARTS=flows picks one
	@java -cp 'build/lib/veilcard/*' org.veilcard.bench.manual.ServerManual docs/performance.md \
	  $(or $(PARTS),flows rates memory)

fuzz: ## Fuzz both cards and the terminal's parsers
	@scripts/fuzz.sh

cap: ## Convert and verify every profile, or PROFILES, with Oracle's kit at JC_HOME
	@scripts/cap.sh $(PROFILES)

sizes: ## Record the sizes that "card profiles" shows; needs JC_HOME too
	@scripts/sizes.sh

alu: ## Build the MULTOS load unit with SmartDeck
	@$(MAKE) --no-print-directory -C card-multos alu

budget: ## Check the MULTOS card's memory against the ML3
	@$(MAKE) --no-print-directory -C card-multos budget

dist: all ## Build an archive in build/
	@scripts/dist.sh

install: all ## Install under PREFIX
	@scripts/install.sh "$(DESTDIR)$(PREFIX)"

clean:
	$(MVN) -q clean
	rm -rf build
