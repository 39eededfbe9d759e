# Builds the examples, starts a temporary server, runs the scenarios on it, and cleans up.
set -euo pipefail

examples_directory=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
for script_name in assertions processes waybill postgres; do
  source "$examples_directory/lib/$script_name.sh"
done

# run_examples OPTION EXAMPLE...
run_examples() {
  local option=$1 example
  shift
  [[ $option =~ ^(--no-build)?$ ]] || fail "\"$option\" is not an option; use --no-build or nothing."
  require_commands mvn curl jq
  temp_directory=$(mktemp -d "${TMPDIR:-/tmp}/waybill-examples.XXXXXX")
  trap clean_up EXIT

  echo "Building $*."
  [[ -n $option ]] || "$examples_directory/../run" --build-only
  mvn -B -q -f "$examples_directory/pom.xml" -Dmaven.test.skip -Dmaven.javadoc.skip package
  choose_ports
  # A scenario may add to server_options, and defines a function named after its directory.
  for example; do source "$examples_directory/$example/scenario.sh"; done
  start_waybill
  for example; do
    printf '\n=== %s ===\n' "$example"
    cd "$examples_directory/$example"
    "$example"
  done
  printf '\nAll %d checks passed in %d s.\n' "$passed_count" "$SECONDS"
}

clean_up() {
  local status=$?
  stop_processes
  stop_postgres
  if ((status == 0)); then rm -rf "$temp_directory"; else echo "The logs are in $temp_directory." >&2; fi
}
