# The server, and calls to its HTTP API.

server_options=(-XX:TieredStopAtLevel=1)

choose_ports() {
  offset=${WAYBILL_TEST_OFFSET:-1100}
  # Settings meant for your own server, such as its database, must not reach this one.
  unset "${!WAYBILL_@}"
  http_port=$((8080 + offset))
  server_url=http://127.0.0.1:$http_port
  export WAYBILL_API=$server_url/waybill/api BROKER_PORT=$((61616 + offset)) no_proxy=127.0.0.1
}

generate_password() { od -An -N12 -tx1 /dev/urandom | tr -d ' \n'; }

start_waybill() {
  admin_password=$(generate_password)
  start_process waybill env WAYBILL_DATA="$temp_directory/data" WAYBILL_PORT_OFFSET="$offset" \
    WAYBILL_ADMIN_PASSWORD="$admin_password" WAYBILL_JAVA_OPTS="${server_options[*]}" \
    "$examples_directory/../run" --no-build
  await_line waybill 'Waybill \(is ready\|cannot start\)'
  grep '^Waybill is ready' "$temp_directory/waybill.log" || fail "$(cat "$temp_directory/waybill.log")"
}

# deploy_war WAR
deploy_war() {
  local copy=$temp_directory/data/deployments/${1##*/}
  cp "$1" "$copy"
  wait_until test -e "$copy.deployed" -o -s "$copy.failed" || true
  [[ -e $copy.deployed ]] || fail "$1 was not deployed: $(cat "$copy.failed")"
}

# call_api METHOD PATH [CURL OPTION...]: calls the API as admin, and prints the response.
call_api() {
  curl -sS --fail-with-body --max-time "$TIMEOUT_SECONDS" -u "admin:$admin_password" -X "$1" "$WAYBILL_API$2" "${@:3}"
}

# call_as_admin METHOD PATH [JSON]: discards the response, and fails on an error status.
call_as_admin() {
  local response
  response=$(call_api "$1" "$2" ${3:+-H 'Content-Type: application/json' -d "$3"}) || fail "$1 $2: $response"
}

# get_json PATH FILTER: applies a jq filter to the response.
get_json() { call_api GET "$1" | jq -rc "$2"; }

# count_jobs QUEUE STATE
count_jobs() { get_json "/queues/$1" ".counts.$2"; }

# create_user NAME GRANTS: creates a user with these grants, and a token for it.
create_user() {
  call_as_admin PUT "/users/$1" "{\"grants\": $2}"
  call_api POST "/users/$1/tokens" | jq -r .token >"$temp_directory/$1.token"
}

# exec_as_user NAME COMMAND...: replaces the shell with COMMAND, which gets that user's credentials. Use it in a subshell, or with start_process.
exec_as_user() { WAYBILL_USER=$1 WAYBILL_TOKEN=$(cat "$temp_directory/$1.token") exec "${@:2}"; }

# get_http_status NAME METHOD PATH: the HTTP status that the user gets.
get_http_status() {
  curl -sS -o /dev/null -w '%{http_code}' -H "Authorization: Bearer $(cat "$temp_directory/$1.token")" -X "$2" "$WAYBILL_API$3"
}
