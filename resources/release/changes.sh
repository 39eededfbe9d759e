# Generates the CLI operations that prepare a configuration, and the operations that undo them.

# Prints one operation per line.
print_changes() {
  local url user remote_ejb_port
  url=$(get_option database-url embedded)
  user=$(get_option database-user waybill)
  remote_ejb_port=$(get_option remote-ejb-port none)
  printf '# option %s\n' "database-url=$url" "database-user=$user" "remote-ejb-port=$remote_ejb_port"
  print_option_property bind-address 127.0.0.1
  print_option_property broker-port 61616
  if [[ $url == embedded ]]; then
    print_property database-url "$(get_embedded_database_url '${jboss.server.data.dir}/waybill/history')"
    print_property database-driver h2
    print_property database-user waybill
    print_property database-password waybill
  else
    print_property database-url "$url"
    print_property database-driver postgresql
    print_property database-user "$user"
  fi
  print_operations "$release_directory/setup/"{identity,broker,database,applications}.cli
  if [[ $remote_ejb_port != none ]]; then
    print_property remote-ejb-port "$remote_ejb_port"
    print_operations "$release_directory/setup/remote-ejb.cli"
  fi
}

print_property() {
  echo "/system-property=waybill.$1:add(value=\"$2\")"
}

print_option_property() {
  echo "# option $1=$(get_option "$1" "$2")"
  print_property "$1" "$(get_option "$1" "$2")"
}

print_operations() {
  awk '/^(#|$)/ { next } sub(/\\$/, "") { printf "%s", $0; next } { print }' "$@"
}

# Artemis has a built-in login that passes every check, and whose default password is public.
print_cluster_password_change() {
  if grep -qs cluster-password "$state_directory/undo.cli" || grep -qE '<cluster .*password="[^"]*CHANGE ME!!' "$config" || ! grep -qE '<cluster[ >]' "$config"; then
    echo "/subsystem=messaging-activemq/server=default:write-attribute(name=cluster-password,value=\"$(generate_random_hex 16)\")"
  fi
}

# Prints a read-attribute operation for each attribute that the operations on standard input set.
print_read_operations() {
  sed -En 's/^(.*):(write|undefine)-attribute\(name=([a-z-]+).*/echo @previous\n\1:read-attribute(name=\3,include-defaults=false)/p'
}

# compare_attributes undo|report READ_OUTPUT_FILE OPERATIONS_FILE
compare_attributes() {
  awk -v mode="$1" -f "$release_directory/setup/compare.awk" "$2" "$3"
}
