# Progress output and assertions for the scenarios.

passed_count=0
TIMEOUT_SECONDS=90

print_step() { printf '\n%s\n' "$1"; }

fail() {
  printf 'FAILED: %s\n' "$1" >&2
  exit 1
}

# require_commands PROGRAM...
require_commands() {
  local program
  for program; do command -v "$program" >/dev/null || fail "$program is required; see examples/README.md."; done
}

# assert_output DESCRIPTION EXPECTED COMMAND...: fails unless the command prints EXPECTED.
assert_output() {
  local actual
  actual=$("${@:3}") || fail "$1: \`${*:3}\` failed. $actual"
  [[ $actual == "$2" ]] || fail "$1: expected \"$2\" and got \"$actual\"."
  passed_count=$((passed_count + 1))
  printf '  ok  %s\n' "$1"
}

# await_output DESCRIPTION EXPECTED COMMAND...: retries the command until it prints EXPECTED, or times out.
await_output() {
  wait_until has_output "${@:2}" || true
  assert_output "$@"
}

has_output() { [[ $("${@:2}") == "$1" ]]; }

# wait_until COMMAND...: returns 1 unless the command succeeds within TIMEOUT_SECONDS.
wait_until() {
  local deadline=$((SECONDS + TIMEOUT_SECONDS))
  until "$@" 2>/dev/null; do
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

# Prints true or false for a jq expression, such as "1.5 < 2".
evaluate_condition() { jq -n "$1"; }

# The median of the numbers on standard input, to one decimal.
compute_median() { jq -s 'sort | .[length / 2 | floor] * 10 | round / 10'; }
