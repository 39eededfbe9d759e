# Replaces this shell with the JVM, which thereby keeps its pid and receives its signals.

lock_data_directory() {
  local pid_file=$data_directory/server.pid owner_pid
  owner_pid=$(cat "$pid_file" 2>/dev/null || true)
  # A pid may have been reused since a crash, so the start time must match too.
  if [[ -n $owner_pid && $owner_pid != "$$" && $(get_process_start_time "$owner_pid") == "$(cat "$data_directory/.server.started" 2>/dev/null || echo never)" ]]; then
    fail "process $owner_pid already runs on $data_directory. Stop it, or choose another WAYBILL_DATA."
  fi
  echo $$ >"$pid_file"
  get_process_start_time $$ >"$data_directory/.server.started"
}

# Prints nothing for a process that has exited, including a zombie.
get_process_start_time() {
  TZ=UTC LC_ALL=C ps -o stat= -o lstart= -p "$1" 2>/dev/null | awk '$1 !~ /^Z/ { $1 = ""; print }' || true
}

require_free_ports() {
  require_free_port "$http_port" HTTP
  is_node || require_free_port "$broker_port" "the broker"
}

is_listening() {
  (: <>"/dev/tcp/$host/$1") 2>/dev/null
}

require_free_port() {
  if is_listening "$1"; then
    fail "port $1, for $2, is in use by another process. Stop that process, or set WAYBILL_PORT_OFFSET=$((port_offset + 1))."
  fi
}

print_status_when_ready() {
  local marker=$data_directory/deployments/waybill.ear
  until [[ -e $marker.deployed ]]; do
    kill -0 $$ 2>/dev/null || return 0
    if [[ -s $marker.failed ]]; then
      kill $$
      while [[ -n $(get_process_start_time $$) ]]; do sleep 0.05; done
      fail "$(get_failure_cause "$marker.failed")"
    fi
    sleep 0.2
  done
  local generated_password
  generated_password=$(consume_first_password)
  printf '\nWaybill is ready at %s://%s:%s/waybill/\n' "$scheme" "$host" "$http_port"
  printf '  Broker  %s (core and STOMP)\n' "${WAYBILL_BROKER_URL:-tcp://$host:$broker_port}"
  printf '  Login   admin%s\n' "${generated_password:+, with the password $generated_password (no later start shows it)}"
  [[ $scheme == http ]] || printf '  TLS     on both ports%s\n' "${self_signed_certificate:+; clients must trust $self_signed_certificate}"
  printf '  Data    %s\n\n' "$data_directory"
}

# Hibernate reports an unreachable database as an unknown dialect; the driver's reason is in the log.
get_failure_cause() {
  if grep -q 'Unable to determine Dialect' "$1"; then
    echo "the database cannot be used. $(sed -En 's/^Caused by: org\.(postgresql|h2)\.[^:]*: //p' "$data_directory/log/server.log" | tail -n 1)"
  else
    sed -n 's/.*Caused by: //p' "$1" | tail -n 1 | grep . || cat "$1"
  fi
}

# The part of the heap that messages may use before the broker pages: 512 MB of 2 GB, 256 MB of 1 GB.
compute_broker_memory_bytes() {
  local option heap_bytes=0 units=kmgt smaller_units
  for option in $(grep '^-Xmx' "$root/resources/$1") ${WAYBILL_JAVA_OPTS:-}; do
    [[ $(tr KMGT kmgt <<<"$option") =~ ^(-Xmx|-XX:maxHeapSize=)([0-9]+)([kmgt]?)$ ]] || continue
    smaller_units=${units%%"${BASH_REMATCH[3]}"*}
    heap_bytes=$((10#${BASH_REMATCH[2]} << (${#BASH_REMATCH[3]} ? 10 * (${#smaller_units} + 1) : 0)))
  done
  local available_bytes=$(((heap_bytes - (512 << 20)) / 2))
  echo $((available_bytes > heap_bytes / 4 ? heap_bytes / 4 : available_bytes < heap_bytes / 8 ? heap_bytes / 8 : available_bytes))
}

# The journal store does not read a file store's records, so recovery would roll back committed transactions.
require_empty_file_store() {
  local file_store=$data_directory/store/tx-object-store/ShadowNoFileLockStore/defaultStore/StateManager
  if [[ -d $file_store && -n $(find "$file_store" -type f) ]] && grep -q '<use-journal-store/>' "$runtime_directory/configuration/standalone.xml"; then
    fail "$file_store holds XA transactions that are not recovered yet. Run the previous release on this data until that directory has no files, and stop it with Ctrl-C."
  fi
}

exec_server() {
  local extra_options
  read -ra extra_options <<<"${WAYBILL_JAVA_OPTS:-}"
  # Recovery rolls back only the transactions that carry this id, so it lasts as long as the data.
  [[ -s $data_directory/node-id ]] || generate_random_hex 8 >"$data_directory/node-id"
  # Artemis has a built-in cluster login, whose default password is public.
  WAYBILL_CLUSTER_PASSWORD=$(generate_random_hex 16)
  export WAYBILL_CLUSTER_PASSWORD
  exec "$java" "@$root/resources/jvm.options" -Dwaybill.broker-memory-bytes="$(compute_broker_memory_bytes jvm.options)" \
    ${extra_options[@]+"${extra_options[@]}"} \
    ${tls_options[@]+"${tls_options[@]}"} \
    ${WAYBILL_ELYTRON_DOMAIN:+"-Dwaybill.elytron-domain=$WAYBILL_ELYTRON_DOMAIN"} \
    -Dlogging.configuration="file:$runtime_directory/configuration/logging.properties" \
    -Djboss.tx.node.id="$(cat "$data_directory/node-id")" \
    -jar "$wildfly/jboss-modules.jar" -mp "$runtime_directory/modules:$wildfly/modules" org.jboss.as.standalone \
    -Djboss.home.dir="$wildfly" \
    -Djboss.server.base.dir="$data_directory" \
    -Djboss.server.config.dir="$runtime_directory/configuration" \
    -Djboss.server.temp.dir="$runtime_directory/tmp" \
    -Djboss.server.data.dir="$data_directory/store" \
    -Djboss.bind.address="$bind_address" \
    -Djboss.socket.binding.port-offset="$port_offset"
}
