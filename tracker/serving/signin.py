"""One-time links that sign in the person at this machine. Whoever can write to the data folder can make one."""

import secrets
import time
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from correctionloop import home
from tracker.lib.text import fingerprint
from tracker.models import CaptureRun, Decision, Issue
from tracker.repeats import cards
from tracker.serving.addresses import is_loopback

LIFETIME_SECONDS = 12 * 60 * 60


def new_link(site: str) -> str:
    token = secrets.token_urlsafe(32)
    for old in filter(_expired, home.private_folder("sign-in").iterdir()):
        old.unlink(missing_ok=True)
    _ticket(token).touch(mode=0o600)
    return site + reverse("sign-in", args=[token])


@require_GET
@never_cache
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    local = not settings.PUBLIC_URL and is_loopback(request.META.get("REMOTE_ADDR", ""))
    if local and _redeem(token):
        login(request, _owner())
        return redirect("admin:inbox" if _is_first_run() else "admin:index")
    if not request.user.is_authenticated:
        messages.error(request, "That link is used up. Run `correctionloop serve` for a new one.")
    return redirect("admin:index")


def _is_first_run() -> bool:
    """Until something is decided or saved, the dashboard has nothing to show and the inbox has."""
    if settings.DEMO or Decision.objects.exists() or Issue.objects.exclude(saved_at=None).exists():
        return False
    return cards.waiting().exists() or CaptureRun.objects.filter(finished_at=None).exists()


def _ticket(token: str) -> Path:
    return home.private_folder("sign-in") / fingerprint(token)


def _expired(ticket: Path) -> bool:
    try:
        return ticket.stat().st_mtime < time.time() - LIFETIME_SECONDS
    except FileNotFoundError:
        return True


def _redeem(token: str) -> bool:
    """Removing the file succeeds for one request only."""
    expired = _expired(_ticket(token))
    try:
        _ticket(token).unlink()
    except FileNotFoundError:
        return False
    return not expired


def _owner() -> User:
    """An account that exists keeps the rights that it was given."""
    return User.objects.filter(username=home.person()).first() or User.objects.create_superuser(home.person())
