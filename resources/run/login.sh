# Prepares the logins. The server itself reads WAYBILL_ADMIN_PASSWORD, and keeps users in its database.

prepare_logins() {
  # WildFly's own ApplicationRealm remains, with no users.
  echo '#$REALM_NAME=ApplicationRealm$' >"$runtime_directory/configuration/application-users.properties"
  : >"$runtime_directory/configuration/application-roles.properties"
  [[ -f $data_directory/server.cli ]] || return 0
  echo "Applying $data_directory/server.cli."
  { echo "embed-server --std-out=discard" && cat "$data_directory/server.cli" && printf '\nstop-embedded-server\n'; } >"$runtime_directory/custom.cli"
  run_cli "$runtime_directory" "$runtime_directory/modules" "$runtime_directory/custom.cli" >"$runtime_directory/cli.log" 2>&1 ||
    fail "the WildFly CLI script $data_directory/server.cli failed: $(tail -n 12 "$runtime_directory/cli.log")"
}

# The server generates the password if it has no users. The file is deleted once it has been printed.
consume_first_password() {
  [[ -f $data_directory/first-password ]] || return 0
  [[ -n ${WAYBILL_ADMIN_PASSWORD:-} ]] || cat "$data_directory/first-password"
  rm -f "$data_directory/first-password"
}
