# Source this from bash. It installs Microsoft's T-SQL parser (ScriptDom), and a PowerShell to load it, into a cache
# folder, and exports TEST_SCRIPTDOM and TEST_POWERSHELL. Without those, the tests that parse T-SQL are skipped.

install_tsql_parser() {
    local cache="${TSQL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/correctionloop-tsql}" parser powershell
    parser="$cache/Microsoft.SqlServer.TransactSql.ScriptDom.dll"
    mkdir -p "$cache" || return

    if [ ! -s "$parser" ]; then
        # Microsoft's own mssql-cli wheel carries the library. Nothing else in it is used.
        python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary=:all: \
            --platform manylinux1_x86_64 --dest "$cache" mssql-cli==1.0.0 || return
        python3 - "$parser" "$cache"/mssql_cli-*.whl <<'PYTHON' || return
import pathlib, sys, zipfile

target, wheel = pathlib.Path(sys.argv[1]), zipfile.ZipFile(sys.argv[2])
target.write_bytes(wheel.read(next(name for name in wheel.namelist() if name.endswith(f"/{target.name}"))))
PYTHON
        rm "$cache"/mssql_cli-*.whl
    fi

    if ! powershell=$(command -v pwsh); then
        powershell="$cache/powershell/bin/pwsh"
        [ -x "$powershell" ] || micromamba create --quiet --yes -p "$cache/powershell" -c conda-forge powershell || return
    fi
    export TEST_SCRIPTDOM="$parser" TEST_POWERSHELL="$powershell"
}

install_tsql_parser
