# Installs a wheel outside the checkout and loads pages from it: its templates and static files live at other paths.
set -euo pipefail
wheel=$1 python=$PWD/.venv/bin/python folder=$(mktemp -d)
trap 'kill "${server:-}" 2>/dev/null || true; rm -rf "$folder"' EXIT
cd "$folder"

# The dependencies are borrowed from .venv. A path in a .pth file does not bring its editable install along.
"$python" -m venv --without-pip installed
packages='import sysconfig; print(sysconfig.get_path("purelib"))'
"$python" -m pip --python installed/bin/python install --quiet --no-index --no-deps "$wheel"
"$python" -c "$packages" >"$(installed/bin/python -c "$packages")/dependencies.pth"

CORRECTIONLOOP_HOME=$folder/data PYTHONUNBUFFERED=1 installed/bin/correctionloop serve --no-browser >served 2>&1 &
server=$!
installed/bin/python - <<'PYTHON'
import pathlib, re, sys, time, urllib.request

import tracker

assert tracker.__file__.startswith(sys.prefix), tracker.__file__
for _ in range(300):
    if link := re.search(r"(http://\S+?)/sign-in/\S+", pathlib.Path("served").read_text()):
        break
    time.sleep(0.2)
assert link, pathlib.Path("served").read_text()
browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
assert b"Dashboard" in browser.open(link[0]).read()
assert b".cl-card" in browser.open(f"{link[1]}/static/tracker/admin.css").read()
print("The installed wheel serves its pages.")
PYTHON
