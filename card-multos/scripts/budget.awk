# Adds up one build's memory from avr-gcc's output, prints a row, and fails above a limit.
#
# Input, in this order: card_map.h (segments), "nm -S -t d" and "size -A" of the -Os object, then
# the .su file, "objdump -r" and "objdump -d" of the -O0 object, whose frames hold every argument
# and local as MEL's do, and the operands of block instructions.

function fail(problem) {
  print "budget: " build ": " problem > "/dev/stderr"
  failed = 1
}

function check(what, used, limit) {
  if (used > limit) fail(what " needs " used " bytes, over the limit of " limit)
}

function depth(caller,    count, callee, i, below, most) {
  if (caller in known) return known[caller]
  if (caller in entered) {
    fail(caller " is recursive, so the stack has no bound")
    return 0
  }
  entered[caller] = 1
  count = split(calls[caller], callee, " ")
  for (i = 1; i <= count; i++) {
    below = callee[i] in frame ? depth(callee[i]) : 0
    if (below > most) {
      most = below
      deepest[caller] = callee[i]
    }
  }
  return known[caller] = frame[caller] + most
}

FNR == 1 { input++ }

input == 1 && /^ *STANDIN_VARIABLE\(/ {
  split($0, word, /[(), ]+/)
  segment[word[4]] = word[3]
}

input == 2 && $4 in segment && segment[$4] != "STANDIN_CONST" { used[segment[$4]] += $2 }

input == 3 && $1 ~ /^\.(text|progmem)/ { code += $2 }
input == 3 && $1 ~ /^\.rodata/ { used["STANDIN_STATIC"] += $2 }

input == 4 {
  sub(/.*:/, "", $1)
  frame[$1] = $2
  if ($3 ~ /^dynamic$/) fail($1 " has a frame of unknown size")
}

input == 5 && /^RELOCATION RECORDS/ {
  caller = $4
  gsub(/^\[\.text\.|\]:$/, "", caller)
}

# A call names its target, or the start of the section of a function that is private to its file.
input == 5 && $2 ~ /^R_AVR/ && $3 !~ /\+0x/ {
  callee = $3
  sub(/^\.text\./, "", callee)
  if ($2 == "R_AVR_CALL") calls[caller] = calls[caller] " " callee
  else if (callee in frame) pointed_to = pointed_to " " callee
}

# A call through a pointer may reach any function whose address is taken.
input == 6 && /^Disassembly of section/ {
  caller = $4
  gsub(/^\.text\.|:$/, "", caller)
}
input == 6 && $NF == "icall" { calls[caller] = calls[caller] pointed_to }

END {
  # Room for an expression's temporaries and a primitive's arguments, which AVR keeps in registers.
  stack = depth("main") + 16
  public = used["STANDIN_PUBLIC"]
  session = used["STANDIN_SESSION"]
  static = used["STANDIN_STATIC"]
  if (!public || !static || !code || !frame["main"]) fail("the compiler's output is incomplete")
  printf "%-22s %6d %7d %6d %7d %6d %6d %7d\n", build, public, session, stack, session + stack,
    static, code, static + code
  check("public memory", public, max_public)
  check("session plus stack", session + stack, max_dynamic)
  check("static memory", static, max_static)
  check("static plus code", static + code, max_eeprom)
  if (failed || verbose) {
    for (name = "main"; name != ""; name = deepest[name]) path = path " " name "(" frame[name] ")"
    print "  deepest calls:" path
  }
  exit failed
}
