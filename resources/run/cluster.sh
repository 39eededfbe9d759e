# Runs the external broker, and configures a server as a cluster node.

read_node_password() {
  WAYBILL_NODE_PASSWORD=${WAYBILL_NODE_PASSWORD:-}
  [[ $WAYBILL_NODE_PASSWORD =~ ^[A-Za-z0-9+/=._-]{16,}$ ]] ||
    fail "WAYBILL_NODE_PASSWORD must be the same on the broker and every node, and at least 16 letters, digits or +/=._- long."
  export WAYBILL_NODE_PASSWORD
}

is_node() {
  [[ -n $WAYBILL_BROKER_URL ]]
}

read_node_settings() {
  local url_pattern='tcp://([a-z0-9._-]+):([0-9]{1,5})/?' name
  WAYBILL_BROKER_URL=$(printf '%s' "${WAYBILL_BROKER_URL:-}" | tr -d '[:space:]()' | tr '[:upper:]' '[:lower:]')
  export WAYBILL_BROKER_URL
  is_node || return 0
  [[ $WAYBILL_BROKER_URL =~ ^$url_pattern(,$url_pattern)?$ ]] ||
    fail "WAYBILL_BROKER_URL must look like tcp://HOST:61616, or two such URLs separated by a comma."
  export WAYBILL_BROKER_HOST=${BASH_REMATCH[1]} WAYBILL_BROKER_PORT=${BASH_REMATCH[2]}
  export WAYBILL_BACKUP_HOST=${BASH_REMATCH[4]:-$WAYBILL_BROKER_HOST} WAYBILL_BACKUP_PORT=${BASH_REMATCH[5]:-$WAYBILL_BROKER_PORT}
  [[ $WAYBILL_DB_DRIVER == postgresql ]] ||
    fail "a node also requires WAYBILL_DB_URL: the nodes share one PostgreSQL, and the embedded H2 cannot be shared."
  read_node_password
  name=$(trim_whitespace "${WAYBILL_NODE_NAME:-}")
  [[ ${name:=$(uname -n)-$http_port} =~ ^[A-Za-z0-9._-]{1,100}$ ]] ||
    fail "WAYBILL_NODE_NAME is \"$name\"; use up to 100 letters, digits, dots, dashes or underscores."
  WAYBILL_JAVA_OPTS="-Djboss.node.name=$name ${WAYBILL_JAVA_OPTS:-}"
}

configure_node_if_stale() {
  local node_directory=$config_directory/node
  if [[ ! -f $node_directory/done ]]; then
    echo "Configuring WildFly as a node."
    rm -rf "$node_directory"
    mkdir "$node_directory"
    cp -R "$config_directory/configuration" "$node_directory/"
    apply_cli node.cli "$node_directory"
    touch "$node_directory/done"
  fi
  config_directory=$node_directory
}

# Artemis reads certificates only from a keystore, which must have a password.
create_broker_truststore() {
  local files file
  IFS=, read -ra files <<<"$(trim_whitespace "${WAYBILL_BROKER_CERTIFICATE:-}")"
  for file in ${files[@]+"${files[@]}"}; do
    file=$(trim_whitespace "$file")
    export WAYBILL_BROKER_TLS=true WAYBILL_BROKER_TRUSTSTORE=$runtime_directory/broker-trust.p12 WAYBILL_BROKER_TRUSTSTORE_PASSWORD=waybill
    keytool -importcert -noprompt -alias "$file" -file "${file/#\~/$HOME}" -keystore "$WAYBILL_BROKER_TRUSTSTORE" \
      -storepass:env WAYBILL_BROKER_TRUSTSTORE_PASSWORD >/dev/null 2>&1 ||
      fail "WAYBILL_BROKER_CERTIFICATE names $file, which is not a certificate that this user can read."
  done
}

run_broker() {
  read_ports
  read_data_directory
  read_node_password
  export WAYBILL_BROKER_STORE=${WAYBILL_BROKER_STORE:-$data_directory/store}
  [[ $WAYBILL_BROKER_STORE == /* ]] || fail "WAYBILL_BROKER_STORE ($WAYBILL_BROKER_STORE) must be an absolute path."
  (umask 077 && mkdir -p -- "$WAYBILL_BROKER_STORE") && [[ -w $WAYBILL_BROKER_STORE ]] ||
    fail "WAYBILL_BROKER_STORE ($WAYBILL_BROKER_STORE) is not a writable directory."
  lock_data_directory
  require_free_port "$broker_port" "the broker"
  read_tls
  with_build_lock "$build"
  with_build_lock copy_broker
  print_broker_status_when_ready &
  local extra_options
  read -ra extra_options <<<"${WAYBILL_JAVA_OPTS:-}"
  exec "$java" "@$root/resources/broker.options" -Dwaybill.broker-memory-bytes="$(compute_broker_memory_bytes broker.options)" \
    ${extra_options[@]+"${extra_options[@]}"} ${tls_options[@]+"${tls_options[@]}"} \
    -Dwaybill.host="$bind_address" -Dwaybill.port="$broker_port" -cp "$runtime_directory/lib/*" \
    org.apache.activemq.artemis.core.server.embedded.Main "$data_directory"
}

copy_broker() {
  rm -rf "$runtime_directory"
  mkdir -p "$runtime_directory" "$data_directory/etc"
  cp -R "$root/broker-plugin/target/lib" "$runtime_directory/"
  cp "$root/broker-plugin/target/waybill-broker-plugin.jar" "$runtime_directory/lib/"
  cp "$root/resources/"{broker.xml,broker-tls.properties} "$data_directory/etc/"
}

print_broker_status_when_ready() {
  until is_listening "$broker_port"; do
    kill -0 $$ 2>/dev/null || return 0
    sleep 0.2
  done
  printf '\nWaybill is ready: its broker is at tcp://%s:%s (core and STOMP)\n' "$host" "$broker_port"
  [[ $scheme == http ]] || printf '  TLS     on%s\n' "${self_signed_certificate:+; nodes and clients must trust $self_signed_certificate}"
  printf '  Store   %s\n\n' "$WAYBILL_BROKER_STORE"
}
