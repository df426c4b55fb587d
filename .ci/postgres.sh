# Source this from bash. It starts a throwaway Postgres, and a pgbouncer in transaction mode in front of it, on free
# loopback ports. It exports TEST_DATABASE_URL and TEST_POOLER_URL; `stop_postgres` ends both and deletes their files.

_postgres_programs() { find /usr/lib/postgresql -maxdepth 2 -name bin 2>/dev/null | sort -V | tail -n 1; }

_free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# Neither server runs as root.
_as_postgres() (
    PATH="$(_postgres_programs):$PATH:/usr/sbin"
    cd "$POSTGRES_FOLDER" || exit
    if [ "$(id -u)" = 0 ]; then runuser -u nobody -- "$@"; else "$@"; fi
)

_install_postgres() (
    PATH="$(_postgres_programs):$PATH:/usr/sbin"
    missing=()
    command -v initdb >/dev/null || missing+=(postgresql)
    command -v pgbouncer >/dev/null || missing+=(pgbouncer)
    [ "${#missing[@]}" = 0 ] && exit
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
)

start_postgres() {
    local port pooler_port
    _install_postgres || return
    POSTGRES_FOLDER=$(mktemp -d /tmp/correctionloop-postgres.XXXXXX) || return
    [ "$(id -u)" != 0 ] || chown nobody "$POSTGRES_FOLDER"

    port=$(_free_port)
    _as_postgres initdb -D data -U postgres --auth=trust --no-sync -E UTF8 --locale=C.UTF-8 >/dev/null || return
    _as_postgres pg_ctl -D data -l postgres.log --silent --wait start -o \
        "-h 127.0.0.1 -p $port -k '' -c fsync=off -c synchronous_commit=off -c autovacuum=off" || return

    pooler_port=$(_free_port)
    echo '"postgres" ""' | _as_postgres tee users.txt >/dev/null
    _as_postgres tee pgbouncer.ini >/dev/null <<INI
[databases]
* = host=127.0.0.1 port=$port
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $pooler_port
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = transaction
; Each transaction meets another connection, wiped clean, so that nothing can lean on a session by luck.
server_round_robin = 1
server_reset_query_always = 1
logfile = pgbouncer.log
pidfile = pgbouncer.pid
INI
    _as_postgres pgbouncer --daemon --quiet pgbouncer.ini || return

    export TEST_DATABASE_URL="postgres://postgres@127.0.0.1:$port/postgres"
    export TEST_POOLER_URL="postgres://postgres@127.0.0.1:$pooler_port/postgres"
}

stop_postgres() {
    [ -d "${POSTGRES_FOLDER:-}" ] || return 0
    [ ! -f "$POSTGRES_FOLDER/pgbouncer.pid" ] || kill -QUIT "$(cat "$POSTGRES_FOLDER/pgbouncer.pid")" || true
    _as_postgres pg_ctl -D data --silent --mode=immediate stop || true
    rm -rf "$POSTGRES_FOLDER"
    unset TEST_DATABASE_URL TEST_POOLER_URL POSTGRES_FOLDER
}

start_postgres
