"""The team set-up of docs/deployment.md, with that page's own nginx configuration."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

import pytest

ROOT = Path(__file__).parents[2]
NAME, PASSWORD = "loop.example.com", "right-horse-9"


class Browser:
    """Talks to nginx on loopback, under the site's name."""

    def __init__(self, port, certificate, source="127.0.0.1"):
        self.port, self.source, self.cookies = port, source, SimpleCookie()
        self.tls = ssl.create_default_context(cafile=certificate)

    def send(self, path, form=None, **headers):
        connection = http.client.HTTPConnection(NAME, self.port)
        plain = socket.create_connection(("127.0.0.1", self.port), 60, (self.source, 0))
        connection.sock = self.tls.wrap_socket(plain, server_hostname=NAME)
        sent = {"Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())}
        if form is not None:
            sent |= {"Origin": f"https://{NAME}:{self.port}", "Content-Type": "application/x-www-form-urlencoded"}
        connection.request("GET" if form is None else "POST", path, form and urlencode(form), sent | headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def submit(self, page, action, form, **headers):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.send(page).text)[1]
        return self.send(action, {"csrfmiddlewaretoken": token, **form}, **headers)

    def sign_in(self, password, **headers):
        return self.submit("/admin/login/", "/admin/login/", {"username": "ada", "password": password}, **headers)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(command, **options) as child:
        try:
            deadline = time.monotonic() + 120
            while child.poll() is None and time.monotonic() < deadline:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield
        finally:
            child.terminate()


@pytest.fixture
def site(tmp_path, manage, data_file):
    """Gives a function that makes a browser."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx or openssl is not on PATH.")
    outer, inner, certificate = free_port(), free_port(), tmp_path / "loop.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout loop.key -out loop.pem"
    names = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run([*make.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text("utf-8"), re.DOTALL)[1]
    for documented, here in ((" 443", f" 127.0.0.1:{outer}"), (":8765", f":{inner}"), ("/etc/ssl", str(tmp_path))):
        server = server.replace(documented, here)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch} {server} }}"
    )
    account = ("--noinput", "--username", "ada", "--email", "ada@example.com")
    assert manage("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD=PASSWORD).code == 0
    serve = [sys.executable, ROOT / "manage.py", "serve", "--port", str(inner)]
    public = os.environ | {"CORRECTIONLOOP_PUBLIC_URL": f"https://{NAME}:{outer}"}
    nginx = ["nginx", "-p", tmp_path, "-c", tmp_path / "nginx.conf", "-e", "stderr"]
    with running(serve, inner, env=public), running(nginx, outer):
        yield lambda **options: Browser(outer, certificate, **options)


def test_a_team_signs_in_and_works_through_the_documented_proxy(site):
    ada = site()
    assert ada.send("/admin/").headers["Location"].startswith("/admin/login/")
    assert ada.send("/static/tracker/inbox.js").status == 200
    assert ada.sign_in(PASSWORD).status == 302
    assert ada.cookies["correctionloop_session"]["secure"]

    change = ("/admin/settings/", "/admin/settings/thresholds/", {"backlog": 7})
    assert ada.submit(*change, Origin="https://elsewhere.example.com").status == 403
    back = f"https://{NAME}:{ada.port}/admin/settings/"
    assert ada.submit(*change, Referer=back).headers["Location"] == back
    page = ada.send("/admin/settings/")
    assert 'name="backlog" value="7"' in page.text
    assert "max-age" in page.headers["Strict-Transport-Security"]

    # Wrong passwords count against the address that nginx saw, whatever the browser says of itself.
    guesser = site(source="127.0.0.2")
    tries = [guesser.sign_in("wrong", **{"X-Forwarded-For": f"192.0.2.{n}"}).status for n in range(6)]
    assert tries == [200] * 5 + [429]
    assert site().sign_in(PASSWORD).status == 302
