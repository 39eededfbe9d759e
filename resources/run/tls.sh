# Reads the WAYBILL_TLS* settings, and sets the JVM options that tls.cli reads.

read_tls() {
  local mode
  mode=$(to_lower_case "${WAYBILL_TLS:-}")
  # WildFly would read this variable as the property waybill.tls.
  unset WAYBILL_TLS
  WAYBILL_TLS_KEYSTORE=$(trim_whitespace "${WAYBILL_TLS_KEYSTORE:-}")
  WAYBILL_TLS_TRUSTSTORE=$(trim_whitespace "${WAYBILL_TLS_TRUSTSTORE:-}")
  if [[ -z $mode && (-n $WAYBILL_TLS_KEYSTORE$WAYBILL_TLS_TRUSTSTORE || ! $bind_address =~ ^(127\.[0-9.]+|localhost)$) ]]; then
    mode=on
  fi
  scheme=http
  tls_options=()
  self_signed_certificate=
  case $mode in
    "") ;;
    proxy)
      [[ -z $WAYBILL_TLS_KEYSTORE$WAYBILL_TLS_TRUSTSTORE ]] ||
        fail "WAYBILL_TLS=proxy turns Waybill's own TLS off, so it cannot be combined with a keystore or a truststore."
      tls_options=(-Dwaybill.proxied=true)
      ;;
    on)
      scheme=https
      tls_options=(-Dwaybill.tls=true -Dwaybill.plain=false)
      read_keystore
      ;;
    *) fail "WAYBILL_TLS is \"$mode\"; use on, or proxy if a proxy provides TLS." ;;
  esac
  read_truststore
  [[ $mode == on ]] || unset WAYBILL_TLS_KEYSTORE WAYBILL_TLS_PASSWORD
}

to_lower_case() {
  trim_whitespace "$1" | tr '[:upper:]' '[:lower:]'
}

keytool() {
  command "${java%java}keytool" -J-XX:TieredStopAtLevel=1 -J-Duser.language=en "$@"
}

read_keystore() {
  [[ -n $WAYBILL_TLS_KEYSTORE ]] || use_self_signed_certificate
  require_store WAYBILL_TLS_KEYSTORE WAYBILL_TLS_PASSWORD PrivateKeyEntry "a private key"
}

read_truststore() {
  local client_auth
  client_auth=$(to_lower_case "${WAYBILL_TLS_CLIENT_CERTIFICATES:-}")
  if [[ -z $WAYBILL_TLS_TRUSTSTORE ]]; then
    [[ -z $client_auth ]] || fail "WAYBILL_TLS_CLIENT_CERTIFICATES requires WAYBILL_TLS_TRUSTSTORE."
    unset WAYBILL_TLS_TRUSTSTORE WAYBILL_TLS_TRUSTSTORE_PASSWORD
    return
  fi
  WAYBILL_TLS_TRUSTSTORE_PASSWORD=${WAYBILL_TLS_TRUSTSTORE_PASSWORD:-$WAYBILL_TLS_PASSWORD}
  require_store WAYBILL_TLS_TRUSTSTORE WAYBILL_TLS_TRUSTSTORE_PASSWORD trustedCertEntry "a trusted certificate"
  tls_options+=(-Dwaybill.certificate-logins=true)
  case ${client_auth:-optional} in
    optional) ;;
    required) tls_options+=(-Dwaybill.certificate-required=true) ;;
    *) fail "WAYBILL_TLS_CLIENT_CERTIFICATES is \"$client_auth\"; use optional or required." ;;
  esac
}

# require_store FILE_VARIABLE PASSWORD_VARIABLE ENTRY_TYPE DESCRIPTION
# With an unusable store, WildFly would start without an error and fail every handshake.
require_store() {
  local file=${!1} entries
  [[ $file != "~/"* ]] || file=$HOME/${file#"~/"}
  [[ $file == /* ]] || file=$PWD/$file
  [[ -n ${!2:-} ]] || fail "$1 requires its password in $2."
  export "$1=$file" "${2?}"
  entries=$(keytool -list -keystore "$file" -storepass:env "$2" 2>&1) ||
    fail "$1 ($file) cannot be opened with $2: ${entries##*Exception: }"
  [[ $entries == *"$3"* ]] || fail "$1 ($file) does not contain $4."
}

# The key is protected by its directory's permissions; the password exists only because a keystore requires one.
use_self_signed_certificate() {
  local directory=$data_directory/tls alternative_names=dns:localhost,ip:127.0.0.1 host_name keytool_output
  self_signed_certificate=$directory/certificate.pem
  export WAYBILL_TLS_KEYSTORE=$directory/keystore.p12 WAYBILL_TLS_PASSWORD=waybill
  [[ ! -s $self_signed_certificate ]] || return 0
  host_name=$(uname -n)
  [[ ! $host_name =~ ^[A-Za-z][A-Za-z0-9.-]*$ ]] || alternative_names+=,dns:$host_name
  if [[ $host =~ ^[0-9.]+$ ]]; then alternative_names+=,ip:$host; else alternative_names+=,dns:$host; fi
  rm -rf "$directory"
  mkdir -m 700 "$directory"
  local keystore_options=(-alias waybill -keystore "$WAYBILL_TLS_KEYSTORE" -storepass:env WAYBILL_TLS_PASSWORD)
  keytool_output=$(keytool -genkeypair -keyalg EC -groupname secp256r1 -dname CN=Waybill -ext "san=$alternative_names" -validity 3650 "${keystore_options[@]}" 2>&1 &&
    keytool -exportcert -rfc -file "$self_signed_certificate" "${keystore_options[@]}" 2>&1) ||
    fail "keytool could not generate a certificate in $directory: $keytool_output"
}
