"""Pages name a command that works on this machine."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.html import escape

from correctionloop import invocation

View = Callable[[HttpRequest], HttpResponse]
# What a form would send back is left as it is.
_FORM_OR_MENTION = re.compile(rf"(<textarea\b.*?</textarea>|<[^<>]*>)|{invocation.MENTION}", re.DOTALL)


def runnable_commands(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A team reads the pages on other machines.
        if settings.PUBLIC_URL or invocation.command() == invocation.NAME or response.streaming:
            return response
        if response.get("Content-Type", "").startswith("text/html") and b"correctionloop " in response.content:
            command = escape(invocation.command())
            response.content = _FORM_OR_MENTION.sub(lambda found: found[1] or command, response.content.decode())
        return response

    return respond
