"""The web server."""

import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import connection
from filelock import FileLock, Timeout

from correctionloop import home
from tracker.apply import recovery
from tracker.lib.errors import Refusal
from tracker.repeats import cards
from tracker.serving.addresses import DEFAULT_HOST, DEFAULT_PORT, is_loopback, url_host
from tracker.serving.background import keep_worker_running
from tracker.serving.signin import new_link

PORTS_TRIED = 20
LINK_PREFIX = "Open this link to sign in (it works once): "


class Server:
    """With no port given, a server that already runs on this data folder is reused."""

    def __init__(self, host: str, port: int | None, *, browser: bool, say: Callable[[str], None]) -> None:
        self.host, self.browser, self.say = host, browser, say
        self.shared = bool(settings.PUBLIC_URL) or not is_loopback(host)
        self.listener: socket.socket | None = None
        self.web: threading.Thread | None = None
        self.is_open = False
        if self.shared:
            _require_accounts()
        folder = home.private_folder()
        self.site = "" if self.shared or port is not None else running_at(folder)
        if self.site:
            return
        # A proxy or a teammate would not follow to the next free port.
        self.listener = _listen(host, DEFAULT_PORT if self.shared and port is None else port)
        self.bound = f"http://{url_host(host)}:{self.listener.getsockname()[1]}"
        self.site = settings.PUBLIC_URL or self.bound
        self.lock = FileLock(folder / "serve.lock")
        with suppress(Timeout):
            self.lock.acquire(timeout=0.2)
            (folder / "serve.url").write_text(self.site, encoding="utf-8")

    def open(self) -> None:
        """Start answering, and invite the person in. Once only."""
        if self.is_open:
            return
        self.is_open = True
        if self.listener is None:
            self.say("Correction Loop is already running.")
        else:
            self.web = threading.Thread(target=_web_server(self.listener, self.host), daemon=True)
            self.web.start()
            keep_worker_running()
        if not self.shared:
            _invite(self.site, self.browser, self.say)

    def run(self) -> None:
        """Until interrupted."""
        with suppress(KeyboardInterrupt):
            self._serve()

    def _serve(self) -> None:
        if self.listener:
            for mended in recovery.recover():
                self.say(mended)
            cards.adopt()
            connection.close()
        if self.is_open and not self.shared:
            # The first one has scrolled away under capture's progress.
            _invite(self.site, False, self.say)
        self.open()
        if self.web is None:
            return
        self.say(f"Serving at {self.site} (Ctrl-C stops it).")
        if settings.PUBLIC_URL:
            self.say(f"The proxy must pass requests to {self.bound}.")
        elif self.shared:
            self.say("WARNING: this is plain HTTP. Put a TLS proxy in front and set CORRECTIONLOOP_PUBLIC_URL.")
        # In steps, since an endless join is deaf to Ctrl-C on Windows.
        while self.web.is_alive():
            self.web.join(1)


def running_at(data_folder: Path) -> str:
    """The address of the server that runs on this data folder; empty if none does."""
    try:
        with FileLock(data_folder / "serve.lock").acquire(timeout=0):
            return ""
    except Timeout:
        address = data_folder / "serve.url"
        return address.read_text(encoding="utf-8") if address.exists() else ""


def way_out_of_demo() -> str:
    """The demo's data folder lies two levels inside the person's own."""
    return running_at(home.data_folder().parents[1]) if settings.DEMO else ""


def open_browser(link: str) -> None:
    threading.Thread(target=webbrowser.open, args=[link]).start()


def _invite(site: str, browser: bool, say: Callable[[str], None]) -> None:
    say(LINK_PREFIX + new_link(site))
    if browser:
        # A link of its own, so that the printed one still works in another browser.
        open_browser(new_link(site))


def _require_accounts() -> None:
    people = User.objects.filter(is_active=True, is_staff=True).exclude(password="")
    if not people.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        raise Refusal(
            "Off loopback there is no sign-in link, and no account has a password. "
            "Make one with `correctionloop createsuperuser`, or `correctionloop changepassword NAME`."
        )


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    cause = ""
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except (OSError, OverflowError) as error:
            cause = f"Cannot listen on {url_host(host)}:{candidate}: {error}."
    raise Refusal(f"{cause} Choose another --host or --port.")


def _web_server(listener: socket.socket, host: str) -> Callable[[], None]:
    from waitress.server import create_server

    from correctionloop.wsgi import application

    proxy = {}
    if settings.PUBLIC_URL:
        proxy = {
            "trusted_proxy": os.environ.get("CORRECTIONLOOP_PROXY", DEFAULT_HOST),
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        }
    else:
        # Off loopback people come by any of the machine's names and addresses, and every one needs a password.
        settings.ALLOWED_HOSTS += [url_host(host) if is_loopback(host) else "*"]
    server = create_server(application, sockets=[listener], threads=8, max_request_body_size=2**24, **proxy)  # type: ignore[arg-type]
    return server.run
