"""Slows the guessing of passwords."""

import unicodedata
from datetime import timedelta

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_protect

from tracker.lib.text import fingerprint
from tracker.models import SignInAttempt

WINDOW = timedelta(minutes=15)
# The limit for one account from one address is the lowest, so that a stranger cannot easily lock its owner out.
PER_ACCOUNT_AND_ADDRESS, PER_ADDRESS, PER_ACCOUNT = 5, 30, 50


@csrf_protect
def throttled_login(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return admin.site.login(request)
    account = fingerprint(unicodedata.normalize("NFKC", request.POST.get("username", "")).strip().casefold())
    address = request.META.get("REMOTE_ADDR", "")[:64]
    SignInAttempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    # Noted before the password is checked, so that guesses sent together count against each other.
    attempt = SignInAttempt.objects.create(account=account, address=address)
    attempts = SignInAttempt.objects
    if (
        attempts.filter(account=account, address=address).count() > PER_ACCOUNT_AND_ADDRESS
        or attempts.filter(address=address).count() > PER_ADDRESS
        or attempts.filter(account=account).count() > PER_ACCOUNT
    ):
        attempt.delete()
        message = f"Too many wrong passwords. Try again in {WINDOW.seconds // 60} minutes."
        return HttpResponse(message, "text/plain", status=429, headers={"Retry-After": str(WINDOW.seconds)})
    response = admin.site.login(request)
    if response.status_code == 302:
        attempts.filter(account=account, address=address).delete()
    return response
