# Named background processes.

# Debian's Python modules belong to Debian's Python, which may not be the first on the PATH.
python=${PYTHON:-$(PATH=/usr/bin:$PATH command -v python3 || echo python3)}
export PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1

# start_process NAME COMMAND...
start_process() {
  local name=$1
  shift
  rm -f "$temp_directory/$name.in"
  mkfifo "$temp_directory/$name.in"
  : >"$temp_directory/$name.log"
  "$@" <>"$temp_directory/$name.in" >>"$temp_directory/$name.log" 2>&1 &
  echo $! >"$temp_directory/$name.pid"
  disown
}

# start_listener NAME PORT COMMAND...: starts a program, and waits until it listens.
start_listener() {
  require_free_port "$2"
  start_process "$1" "${@:3}"
  wait_until is_listening "$2" || fail "$1 did not listen on port $2 within $TIMEOUT_SECONDS s: $(cat "$temp_directory/$1.log")"
}

is_listening() { (: <>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

require_free_port() {
  ! is_listening "$1" || fail "port $1 is in use; set WAYBILL_TEST_OFFSET to change the examples' ports."
}

# write_input NAME LINE: writes a line to the process's standard input.
write_input() { echo "$2" 1<>"$temp_directory/$1.in"; }

# read_output NAME PREFIX: the rest of each line that the program printed with that prefix.
read_output() { sed -n "s/^$2//p" "$temp_directory/$1.log"; }

# await_line NAME PREFIX: waits for such a line.
await_line() {
  wait_until grep -q "^$2" "$temp_directory/$1.log" || fail "$1 did not print \"$2\" within $TIMEOUT_SECONDS s: $(cat "$temp_directory/$1.log")"
}

has_exited() { ! kill -0 "$1" 2>/dev/null; }

# stop_process NAME [SIGNAL]
stop_process() {
  local pid
  pid=$(cat "$temp_directory/$1.pid")
  rm "$temp_directory/$1.pid"
  kill -"${2:-TERM}" "$pid" 2>/dev/null || true
  wait_until has_exited "$pid"
}

# Their data is discarded, so none needs a clean stop.
stop_processes() {
  local file
  for file in "$temp_directory"/*.pid; do
    [[ ! -e $file ]] || stop_process "$(basename "$file" .pid)" KILL
  done
}
