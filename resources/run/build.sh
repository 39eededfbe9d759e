# Builds the EAR and configures WildFly, each only when its inputs have changed.

# Serializes the builds of servers that start concurrently from one checkout.
with_build_lock() {
  local lock_file=$root/.build.lock owner_pid
  until ln -s $$ "$lock_file" 2>/dev/null; do
    [[ -w $root ]] || fail "this user cannot write to $root."
    owner_pid=$(readlink "$lock_file") || continue
    if kill -0 "$owner_pid" 2>/dev/null; then sleep 0.2; else rm -f "$lock_file"; fi
  done
  trap 'rm -f "$root/.build.lock"' EXIT
  "$@"
  rm -f "$lock_file"
  trap - EXIT
}

compute_source_checksum() (
  cd "$root"
  find pom.xml ./*/pom.xml ./*/src/main resources/modules -type f -exec cksum {} + | sort | cksum
)

build_if_stale() {
  local source_checksum
  source_checksum=$(compute_source_checksum)
  # A newer EAR is from a manual build, whose source changes may have been reverted since.
  if [[ -f $build_directory/waybill.ear && ! $build_directory/waybill.ear -nt $build_directory/sources.cksum && $source_checksum == "$(cat "$build_directory/sources.cksum")" ]]; then
    return
  fi
  command -v mvn >/dev/null || fail "Maven 3.10 or newer is required, and mvn is not on the PATH."
  echo "Building Waybill. The first build also downloads WildFly (250 MB)."
  (cd "$root" && mvn -B -q -Dmaven.test.skip -pl ear -am package) || fail "the build failed; see above."
  echo "$source_checksum" >"$build_directory/sources.cksum"
}

require_build() {
  [[ -f $build_directory/waybill.ear ]] || fail "nothing is built yet; run ./run without --no-build."
}

configure_if_stale() {
  wildfly=$build_directory/wildfly
  config_directory=$build_directory/configured
  add_plugin_dependency
  local input_checksum
  input_checksum=$(cat "$root/resources/"{,common/}*.cli "$wildfly/standalone/configuration/standalone-full.xml" | cksum)
  [[ $input_checksum != "$(cat "$config_directory/inputs.cksum" 2>/dev/null)" ]] || return 0
  echo "Configuring WildFly."
  rm -rf "$config_directory"
  mkdir -p "$config_directory"
  cp -R "$wildfly/standalone/configuration" "$config_directory/"
  apply_cli server.cli "$config_directory"
  echo "$input_checksum" >"$config_directory/inputs.cksum"
}

# apply_cli SCRIPT DIRECTORY: runs a CLI script on the configuration in DIRECTORY.
apply_cli() {
  (cd "$root/resources" && run_cli "$2" "$build_directory/modules" "$1" --echo-command) >"$2/cli.log" 2>&1 ||
    fail "the WildFly CLI script $1 failed: $(tail -n 12 "$2/cli.log")"
}

# A server runs from its own copy, so that a rebuild does not replace jars that it has open.
copy_build() {
  rm -rf "$runtime_directory"
  mkdir -p "$runtime_directory/configuration"
  cp "$config_directory/configuration/standalone-full.xml" "$runtime_directory/configuration/standalone.xml"
  cp "$root/resources/logging.properties" "$runtime_directory/configuration/"
  cp -R "$build_directory/modules" "$runtime_directory/"
  rm -f "$data_directory/deployments/"*.{deployed,failed,isdeploying} "$data_directory/deployments/waybill.ear.undeployed"
  cp "$build_directory/waybill.ear" "$data_directory/deployments/"
  [[ -z $demo ]] || cp "$root/demo/target/waybill-demo.war" "$data_directory/deployments/"
}
