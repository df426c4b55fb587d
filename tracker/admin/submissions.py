"""What holds for every form: sent twice it acts once, and refused it comes back as it was typed."""

import json
import re
import time
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from tracker.lib.text import fingerprint
from tracker.models import Submission

# Masked afresh for each page, so it tells a second click from the same choice made again later.
TOKEN = "csrfmiddlewaretoken"
SAME_CLICK = timedelta(minutes=2)
_FLAG = r"--[a-z][\w-]*"


def once(request: HttpRequest, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """A copy of the form that was sent last waits for the first, and goes where that one went."""
    if TOKEN not in request.POST:
        return respond()
    key = fingerprint(request.get_full_path(), json.dumps(sorted(request.POST.lists())))
    last = Submission.objects.filter(pk=Submission.objects.get_or_create(account=request.user.get_username())[0].pk)
    while not _claim(last, key):
        if location := last.filter(key=key).values_list("location", flat=True).first():
            messages.info(request, "That was sent twice, and done once.")
            return HttpResponseRedirect(location)
        time.sleep(0.1)
    location = ""
    try:
        response = respond()
        location = "" if hasattr(request, "refused") else response.get("Location", "")
        return response
    finally:
        # What was refused or failed may be tried again at once.
        last.filter(key=key).update(key=key if location else "", location=location if len(location) <= 500 else "/")


def _claim(last: QuerySet[Submission], key: str) -> bool:
    now = timezone.now()
    return bool(last.exclude(key=key, at__gt=now - SAME_CLICK).update(key=key, at=now, location=""))


def refuse(request: HttpRequest, refusal: Exception) -> None:
    """Say the cause on the next page, where forms.js puts back what was sent."""
    request.refused = True  # type: ignore[attr-defined]
    fields = {name: values for name, values in request.POST.lists() if name != TOKEN}
    messages.error(request, cause_of(refusal), json.dumps({"action": request.path, "fields": fields}))


def cause_of(refusal: Exception | str) -> str:
    """A refusal without its advice on which flag to add: a page has no flags. A whole command to run stays."""
    cause, *advice = re.split(r"(?<=\.) (?=[A-Z])", re.sub(rf" \({_FLAG}[^)]*\)", "", str(refusal)))
    useful = [each for each in advice if "correctionloop " in each or not re.search(rf"\s`?{_FLAG}", each)]
    return " ".join([cause, *useful])
