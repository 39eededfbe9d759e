# Reads and checks the command line of prepare-wildfly.

print_usage() {
  cat <<END
Usage: prepare-wildfly WILDFLY_HOME [OPTION]...

  --config FILE           The configuration to prepare (standalone-full.xml)
  --base-dir DIRECTORY    The server's base directory (WILDFLY_HOME/standalone)
  --database-url URL      jdbc:postgresql://HOST:5432/DATABASE, or embedded (embedded)
  --database-user NAME    The PostgreSQL login (waybill)
  --bind-address ADDRESS  Where Waybill's own ports listen (127.0.0.1)
  --broker-port PORT      For JMS and STOMP clients (61616)
  --remote-ejb-port PORT  For remote EJB clients, or none (none)
  --undo                  Revert all changes

An omitted option keeps its previous value.
END
}

read_options() {
  local name
  wildfly= base_directory= undo= config_name=standalone-full.xml
  given_options=()
  while (($#)); do
    [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
    name=$1
    shift
    case $name in
      -h | --help) print_usage && exit ;;
      --undo) undo=yes ;;
      --config | --base-dir | --database-url | --database-user | --bind-address | --broker-port | --remote-ejb-port)
        [[ -n ${1:-} ]] || fail "$name requires a value."
        case $name in
          --config) config_name=${1##*/} ;;
          --base-dir) base_directory=$1 ;;
          *) check_option "$name" "$1" && given_options+=("${name#--}=$1") ;;
        esac
        shift
        ;;
      -*) fail "$name is not an option."$'\n\n'"$(print_usage)" ;;
      *) [[ -z $wildfly ]] && wildfly=$name || fail "specify only one WILDFLY_HOME; quote a path that contains spaces." ;;
    esac
  done
  [[ -n $wildfly ]] || fail "WILDFLY_HOME is required."$'\n\n'"$(print_usage)"
  [[ -f $wildfly/jboss-modules.jar ]] || fail "$wildfly is not a WildFly installation: it has no jboss-modules.jar."
  wildfly=$(cd -- "$wildfly" && pwd)
  [[ -d ${base_directory:=$wildfly/standalone} ]] || fail "$base_directory is not a directory."
  base_directory=$(cd -- "$base_directory" && pwd)
  config=$base_directory/configuration/$config_name
  state_directory=$base_directory/waybill-setup/$config_name
}

# The values are quoted in a CLI script, so no pattern admits a quote or a backslash.
check_option() {
  local pattern expected
  case $1 in
    --database-url) pattern='embedded|jdbc:postgresql://[A-Za-z0-9._:,/?&=%@+-]+' expected="jdbc:postgresql://HOST:5432/DATABASE, or embedded" ;;
    --database-user) pattern='[A-Za-z0-9._@-]+' expected="letters, digits and ._@-" ;;
    --bind-address) pattern='[A-Za-z0-9.:-]+' expected="an address or a host name" ;;
    --broker-port) pattern='[1-9][0-9]{0,4}' expected="a number up to 65535" ;;
    --remote-ejb-port) pattern='none|[1-9][0-9]{0,4}' expected="a number up to 65535, or none" ;;
  esac
  [[ $2 =~ ^($pattern)$ ]] && [[ $1 != *-port || $2 == none || $2 -le 65535 ]] || fail "$1 is \"$2\"; use $expected."
}

# get_option NAME DEFAULT. The previous run's options are stored as comments in wanted.cli.
get_option() {
  { echo "$1=$2" && { sed -n 's/^# option //p' "$state_directory/wanted.cli" 2>/dev/null || true; } && printf '%s\n' ${given_options[@]+"${given_options[@]}"}; } |
    sed -n "s/^$1=//p" | tail -n 1
}
