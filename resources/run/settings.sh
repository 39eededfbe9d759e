# Reads and checks the WAYBILL_* settings.

trim_whitespace() {
  local text=${1#"${1%%[![:space:]]*}"}
  printf '%s' "${text%"${text##*[![:space:]]}"}"
}

read_settings() {
  read_ports
  read_data_directory
  read_database
}

read_ports() {
  local offset_text max_offset=$((65535 - 61616))
  offset_text=$(trim_whitespace "${WAYBILL_PORT_OFFSET:-}")
  [[ ${offset_text:=0} =~ ^[0-9]{1,4}$ ]] && ((10#$offset_text <= max_offset)) ||
    fail "WAYBILL_PORT_OFFSET is \"$offset_text\"; use an integer from 0 to $max_offset."
  port_offset=$((10#$offset_text))
  http_port=$((8080 + port_offset))
  broker_port=$((61616 + port_offset))
  bind_address=$(trim_whitespace "${WAYBILL_BIND_ADDRESS:-}")
  case ${bind_address:=127.0.0.1} in
    0.0.0.0) host=127.0.0.1 ;;
    *) host=$bind_address ;;
  esac
}

read_data_directory() {
  data_directory=${WAYBILL_DATA:-$root/data}
  [[ $data_directory != "~/"* ]] || data_directory=$HOME/${data_directory#"~/"}
  [[ $data_directory == /* ]] || data_directory=$PWD/$data_directory
  [[ -z $demo ]] || data_directory=${data_directory%/}-demo
  # H2 reads what follows a semicolon as options, and Java splits the module path at a colon.
  [[ $data_directory != *[\;:]* ]] || fail "WAYBILL_DATA ($data_directory) cannot contain a colon or a semicolon."
  (umask 077 && mkdir -p -- "$data_directory/deployments") && [[ -w $data_directory ]] ||
    fail "WAYBILL_DATA ($data_directory) is not a writable directory."
  data_directory=$(cd -- "$data_directory" && pwd)
  runtime_directory=$data_directory/.server
}

# The server reads these from its environment, which keeps the password off the disk.
read_database() {
  WAYBILL_DB_URL=$(trim_whitespace "${WAYBILL_DB_URL:-}")
  case $WAYBILL_DB_URL in
    "")
      WAYBILL_DB_URL=$(get_embedded_database_url "$data_directory/history/waybill")
      WAYBILL_DB_DRIVER=h2 WAYBILL_DB_USER=waybill WAYBILL_DB_PASSWORD=waybill
      ;;
    jdbc:postgresql:*) WAYBILL_DB_DRIVER=postgresql ;;
    *) fail "WAYBILL_DB_URL must look like jdbc:postgresql://HOST:5432/DATABASE. Leave it unset for the embedded H2." ;;
  esac
  WAYBILL_DB_USER=$(trim_whitespace "${WAYBILL_DB_USER:-}")
  export WAYBILL_DB_URL WAYBILL_DB_DRIVER WAYBILL_DB_USER=${WAYBILL_DB_USER:-waybill} WAYBILL_DB_PASSWORD
  # WildFly rejects an empty password, and applies the data source's default only to an unset variable.
  [[ -n ${WAYBILL_DB_PASSWORD:-} ]] || unset WAYBILL_DB_PASSWORD
}
