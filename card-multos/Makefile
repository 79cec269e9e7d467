# The MULTOS card. The simulator compiles it by itself; these targets are for a chip and for CI.
#
#   alu             the load unit, with SmartDeck; PROFILE=pilot picks a profile, and
#                   OPTIONS=-DVEILCARD_NO_LOG leaves a feature out
#   calibration     the load unit of the application that "veilcard card calibrate" talks to
#   budget          memory of each profile against the ML3's limits; VERBOSE=1 adds the deepest calls
#   test-tools      shows that alu and budget fail when they should
#   test-16bit      compiles each source with a 16-bit int, and runs tests on that card in simavr
#   test-sanitized  the conformance suite under AddressSanitizer and UBSan
#   fuzz-short      a seeded run of libFuzzer; fuzz runs for FUZZ_SECONDS
#   lint, format

BUILD ?= ../build/multos
PROFILE ?= full
OPTIONS ?=
HCL ?= hcl
MVN ?= mvn -B -q
FUZZ_SECONDS ?= 600
FUZZ_RUNS ?= 15000

# The ML3-36K-R1. The last limit is an estimate: the largest application known to have loaded.
export MAX_PUBLIC ?= 1071
export MAX_DYNAMIC ?= 960
export MAX_STATIC ?= 32768
MAX_EEPROM ?= 44032
# The profile full alone, and builds that start from it, need a chip with more EEPROM.
MAX_EEPROM_FULL ?= 51200
eeprom-of = $(if $(filter-out full,$(filter $1,$(PROFILES))),$(MAX_EEPROM),$(MAX_EEPROM_FULL))

CARD := $(sort $(wildcard src/*.c src/*/*.c))
STANDIN := $(filter-out %/meter.c,$(wildcard host/standin/*.c)) test/no_meter.c
C_FILES := $(sort $(foreach d,src src/* calibration host host/* test test/*,$(wildcard $d/*.[ch])))

CARD_FLAGS = -std=c89 -Isrc -Ihost/include -Wno-unknown-pragmas -Wno-main -fno-builtin \
  -fno-strict-aliasing $(OPTIONS)
WARNINGS := -pedantic -Wall -Wextra -Wshadow -Wstrict-prototypes -Werror
AVR := avr-gcc -mmcu=atmega1284p
SANITIZE := -g -fsanitize=address,undefined -fno-sanitize-recover=all
TEST = $(MVN) -f ../pom.xml -am test

# src/config.h says what each profile has. A variant is a profile, "no-" and one feature, or "only-"
# and the one scheme that it keeps. lint compiles them all; BUDGETED=no-LOG shows one's memory.
PROFILES := full idemix uprove pilot
BUDGETED ?= $(PROFILES)
SCHEMES := IDEMIX UPROVE_P256 UPROVE_2048
FEATURES := $(SCHEMES) COMPOUND PREPARED OPERATOR LOG
VARIANTS := $(PROFILES) $(FEATURES:%=no-%) $(SCHEMES:%=only-%)
left-out = $(patsubst no-%,%,$(filter no-%,$1)) \
  $(if $(filter only-%,$1),$(filter-out $(1:only-%=%),$(FEATURES)))
switches = $(addprefix -DVEILCARD_NO_,$(call left-out,$1)) \
  $(if $(filter $1,$(PROFILES)),-DVEILCARD_PROFILE_$(shell echo $1 | tr a-z A-Z))

# $(call unit,SOURCES) are the flags that compile them as one unit, as host/card.c explains.
unit = $(CARD_FLAGS) $(addprefix -include ,$1)

# $(call map,FOLDER,COMPILER AND FLAGS) writes FOLDER/card_map.h.
map = mkdir -p $1 && $2 -E -DSTANDIN_FIRST_PASS host/card.c -o $1/card.i && \
  $(BUILD)/cardmap $1/card.i $1/card_map.h

# $(call card-object,FOLDER,COMPILER AND FLAGS) writes FOLDER/card.o.
card-object = $(call map,$1,$2 -Dmain=standinCardMain) && \
  $2 -Dmain=standinCardMain -I$1 -c host/card.c -o $1/card.o

.PHONY: alu calibration budget test-tools test-16bit test-sanitized fuzz fuzz-short fuzz-seeds lint format
.DELETE_ON_ERROR:

alu:
	$(if $(filter $(PROFILE),$(PROFILES)),,$(error PROFILE must be one of: $(PROFILES)))
	@command -v $(HCL) >/dev/null || { \
	  echo "The load unit needs hcl, the compiler of SmartDeck, on the PATH. SmartDeck is a" >&2; \
	  echo "Windows program from the MULTOS Consortium: get it at https://multos.com." >&2; \
	  exit 1; }
	@mkdir -p $(BUILD)
	$(HCL) -ansi -O -Isrc $(call switches,$(PROFILE)) $(OPTIONS) -Falu $(CARD) -o $(BUILD)/veilcard.alu

calibration:
	@mkdir -p $(BUILD)
	$(HCL) -ansi -O -Isrc -Falu calibration/calibration.c -o $(BUILD)/veilcard-calibration.alu

$(BUILD)/cardmap: host/cardmap.c
	@mkdir -p $(@D)
	@$(CC) -std=c99 $< -o $@

ROW := '%-22s %6s %7s %6s %7s %6s %6s %7s\n'
budget-of = $(call map,$(BUILD)/budget,$2) && \
  MAX_EEPROM=$(call eeprom-of,$1) scripts/budget.sh $1 $(BUILD)/budget $2 || status=1;

budget: $(BUILD)/cardmap
	@echo "Bytes, from avr-gcc. Stack and code (~) are estimates for MEL."
	@printf $(ROW) build public session ~stack ~both static ~code ~both
	@printf $(ROW) 'limit of the ML3' $(MAX_PUBLIC) '' '' $(MAX_DYNAMIC) $(MAX_STATIC) '' $(MAX_EEPROM)
	@printf $(ROW) 'limit for full' $(MAX_PUBLIC) '' '' $(MAX_DYNAMIC) $(MAX_STATIC) '' $(MAX_EEPROM_FULL)
	@status=0; \
	$(foreach v,$(BUDGETED),$(call budget-of,$v,$(AVR) $(call unit,$(CARD)) $(call switches,$v))) \
	exit $$status

test-tools:
	@scripts/test-tools.sh

$(BUILD)/simulate: test/avr/simulate.c
	@mkdir -p $(@D)
	$(CC) -std=gnu99 -O2 -isystem /usr/include/simavr $< -lsimavr -o $@

# $(call avr-program,SOURCES,OPTIONS) builds a script that runs them, with the stand-in, in simavr.
define avr-program
	@$(call card-object,$(@D),$(AVR) -Os $(call unit,$1) $2)
	@$(AVR) -std=c99 -O2 $(@D)/card.o host/pipe.c $(STANDIN) test/avr/ports.c \
	  -Wl,--defsym=__stack=0xFEFF,--defsym=__DATA_REGION_LENGTH__=0xFE00 -o $@.elf
	@printf '#!/bin/sh\nexec "%s" "%s"\n' "$(abspath $(BUILD)/simulate)" "$(abspath $@.elf)" >$@
	@chmod +x $@
endef

$(BUILD)/avr-card/run: $(C_FILES) $(BUILD)/cardmap $(BUILD)/simulate
	$(call avr-program,$(CARD))

$(BUILD)/avr-arithmetic/run: $(C_FILES) $(BUILD)/cardmap $(BUILD)/simulate
	$(call avr-program,$(filter-out src/main.c,$(CARD)) test/arithmetic_card.c,-DVEILCARD_POOL_PAGES=1)

test-16bit: $(BUILD)/avr-card/run $(BUILD)/avr-arithmetic/run
	@for source in $(CARD); do \
	  $(AVR) -Os $(CARD_FLAGS) $(WARNINGS) -c $$source -o /dev/null || exit 1; done
	$(TEST) -pl simulator-tests -Dtest=CardArithmeticTest,DifferentialTest \
	  -Dveilcard.multos.arithmetic="$(abspath $(BUILD)/avr-arithmetic/run)" \
	  -Dveilcard.multos.program="$(abspath $(BUILD)/avr-card/run)"

test-sanitized:
	$(TEST) -pl simulator-tests -Dtest='org.veilcard.conformance.**.*Test,CardArithmeticTest' \
	  -Dconformance.forks=2 -Dveilcard.platforms=multos -Dveilcard.multos.cc="$(CC) $(SANITIZE)"

FUZZ := $(BUILD)/fuzz
FUZZ_CC := clang -O1 -fno-inline $(SANITIZE) -fsanitize=fuzzer
RUN_FUZZER = VEILCARD_FUZZ_STATES=$(FUZZ)/states $(FUZZ)/fuzzer -timeout=60 -max_len=8192 \
  -artifact_prefix=$(FUZZ)/ -verbosity=0 -print_final_stats=1

$(FUZZ)/fuzzer: $(C_FILES) $(BUILD)/cardmap
	@$(call card-object,$(@D),$(FUZZ_CC) $(call unit,$(CARD)))
	@$(FUZZ_CC) -std=c99 -fno-sanitize-coverage=trace-cmp $(@D)/card.o $(STANDIN) test/fuzz/*.c \
	  -lcrypto -o $@

fuzz-seeds:
	MVN="$(MVN)" ../scripts/run-tool.sh differential.FuzzSeeds $(FUZZ)

fuzz-short: $(FUZZ)/fuzzer fuzz-seeds
	@rm -rf $(FUZZ)/scratch && mkdir $(FUZZ)/scratch
	$(RUN_FUZZER) -seed=1 -use_cmp=0 -use_memmem=0 -runs=$(FUZZ_RUNS) $(FUZZ)/scratch $(FUZZ)/seeds

fuzz: $(FUZZ)/fuzzer fuzz-seeds
	@mkdir -p $(FUZZ)/corpus
	$(RUN_FUZZER) -verbosity=1 -max_total_time=$(FUZZ_SECONDS) $(FUZZ)/corpus $(FUZZ)/seeds

# The last step keeps the meter honest: work done in the C library would be free.
lint: $(BUILD)/cardmap
	clang-format --dry-run -Werror $(C_FILES)
	shellcheck scripts/*.sh
	@$(foreach v,$(VARIANTS),gcc $(call unit,$(CARD)) $(call switches,$v) $(WARNINGS) \
	  -x c -c /dev/null -o /dev/null &&) true
	@clang $(WARNINGS) $(CARD_FLAGS) -ffreestanding -fsyntax-only $(CARD) calibration/*.c
	@gcc -std=c99 $(WARNINGS) -fsyntax-only host/cardmap.c host/pipe.c host/standin/*.c test/fuzz/*.c
	cppcheck -q --error-exitcode=1 --enable=warning,portability --inline-suppr -Isrc -Ihost/include \
	  -D__UINT32_TYPE__=uint32_t src host/cardmap.c host/pipe.c host/standin
	@$(call card-object,$(BUILD)/lint,gcc -fno-stack-protector $(call unit,$(CARD)))
	@! nm -u $(BUILD)/lint/card.o | grep -v -e standin -e _GLOBAL_OFFSET_TABLE_

format:
	clang-format -i $(C_FILES)
