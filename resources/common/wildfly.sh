# Functions that ./run and the installer share. $wildfly is the WildFly home directory.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
artemis_module=modules/system/layers/base/org/apache/activemq/artemis/main/module.xml
plugin_dependency='<module name="io.waybill.broker" export="true"/>'

# The caller defines fail.
require_java() {
  local version
  command -v "$java" >/dev/null || fail "JDK 25 or newer is required, and $java was not found."
  version=$("$java" -version 2>&1 | sed -n 's/.* version "\([^"]*\)".*/\1/p')
  ((${version%%[!0-9]*}+0 >= 25)) || fail "JDK 25 or newer is required, and $java is version ${version:-unknown}. Set JAVA_HOME."
}

generate_random_hex() {
  od -An -N"$1" -tx1 /dev/urandom | tr -d ' \n'
}

# $1 is the database path without its extension. "retry:" reopens the files when an interrupted thread closes them.
# H2 compacts the file only when it closes it, for MAX_COMPACT_TIME ms.
get_embedded_database_url() {
  echo "jdbc:h2:retry:$1;WRITE_DELAY=0;LOCK_TIMEOUT=10000;MAX_COMPACT_TIME=5000;DB_CLOSE_ON_EXIT=FALSE"
}

# run_cli BASE_DIRECTORY MODULE_DIRECTORY SCRIPT [CLI_OPTION...]
run_cli() {
  JBOSS_HOME=$wildfly "$java" -XX:TieredStopAtLevel=1 -Djboss.server.base.dir="$1" \
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    -Djava.util.logging.manager=org.jboss.logmanager.LogManager \
    -jar "$wildfly/jboss-modules.jar" -mp "$2:$wildfly/modules" \
    org.jboss.as.cli --file="$3" "${@:4}"
}

# Artemis loads a plugin before it opens its acceptors only if its own module can see the class.
add_plugin_dependency() {
  grep -q io.waybill.broker "$wildfly/$artemis_module" ||
    edit_artemis_module "s|</dependencies>|$plugin_dependency&|"
}

edit_artemis_module() {
  local module=$wildfly/$artemis_module
  cp -p "$module" "$module.new"
  sed "$1" "$module" >"$module.new"
  mv "$module.new" "$module"
}
