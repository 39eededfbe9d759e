# A temporary PostgreSQL, set up by the PG* variables that psql reads.

create_postgres() {
  PATH=$(printf '%s:' /usr/lib/postgresql/*/bin)$PATH
  require_commands initdb pg_ctl psql
  require_free_port "$PGPORT"
  postgres_directory=$(mktemp -d "${TMPDIR:-/tmp}/waybill-postgres.XXXXXX")
  echo "$PGPASSWORD" >"$postgres_directory/password"
  ((EUID != 0)) || chown -R nobody "$postgres_directory"
  run_as_owner initdb --no-sync --encoding=UTF8 --locale=C --auth=scram-sha-256 --username="$PGUSER" --pwfile=password
  cat >>"$postgres_directory/cluster/postgresql.conf" <<CONF
port = $PGPORT
listen_addresses = '$PGHOST'
unix_socket_directories = ''
max_prepared_transactions = 20
CONF
  start_postgres
}

start_postgres() { run_as_owner pg_ctl --log=log start; }

crash_postgres() { run_as_owner pg_ctl --mode=immediate stop; }

stop_postgres() {
  [[ -n ${postgres_directory:-} ]] || return 0
  [[ ! -e $postgres_directory/cluster/postmaster.pid ]] || crash_postgres
  rm -rf "$postgres_directory"
}

run_sql() { psql -XAtq -v ON_ERROR_STOP=1 -c "$1"; }

# PostgreSQL refuses to run as root.
run_as_owner() (
  cd "$postgres_directory"
  set -- "$(command -v "$1")" --pgdata=cluster "${@:2}"
  ((EUID != 0)) || set -- runuser -u nobody -- "$@"
  "$@" >/dev/null
)
