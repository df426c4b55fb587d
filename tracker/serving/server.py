"""The web server."""

import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import connection
from filelock import FileLock, Timeout

from correctionloop import home
from tracker.apply import recovery
from tracker.lib.errors import Refusal
from tracker.serving.addresses import DEFAULT_HOST, DEFAULT_PORT, is_loopback, url_host
from tracker.serving.background import keep_worker_running
from tracker.serving.signin import new_link

PORTS_TRIED = 20
LINK_PREFIX = "Open this link to sign in (it works once): "


def serve(host: str, port: int | None, *, browser: bool, say: Callable[[str], None]) -> None:
    """Runs until interrupted. With no port given, a server already running on this data folder is reused."""
    shared = bool(settings.PUBLIC_URL) or not is_loopback(host)
    if shared:
        _require_accounts()
    running, address_file = FileLock(home.private_folder() / "serve.lock"), home.data_folder() / "serve.url"
    try:
        running.acquire(timeout=0)
    except Timeout:
        if port is None and not shared and address_file.exists():
            say("Correction Loop is already running.")
            _invite(address_file.read_text(encoding="utf-8"), browser, say)
            return
    # A proxy or a teammate would not follow to the next free port.
    listener = _listen(host, DEFAULT_PORT if shared and port is None else port)
    bound = f"http://{url_host(host)}:{listener.getsockname()[1]}"
    site = settings.PUBLIC_URL or bound
    if running.is_locked:
        address_file.write_text(site, encoding="utf-8")
    for mended in recovery.recover():
        say(mended)
    connection.close()
    run = _web_server(listener, host)
    keep_worker_running()
    if not shared:
        _invite(site, browser, say)
    say(f"Serving at {site} (Ctrl-C stops it).")
    if settings.PUBLIC_URL:
        say(f"The proxy must pass requests to {bound}.")
    elif shared:
        say("WARNING: this is plain HTTP. Put a TLS proxy in front and set CORRECTIONLOOP_PUBLIC_URL.")
    with suppress(KeyboardInterrupt):
        run()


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
