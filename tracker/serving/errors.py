"""What a request gets when it names a host that this server does not answer to."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, DisallowedHost):
        return defaults.bad_request(request, exception)
    mend = (
        "Open the address in CORRECTIONLOOP_PUBLIC_URL, and have the proxy pass the Host header on."
        if settings.PUBLIC_URL
        else "Behind a proxy, set CORRECTIONLOOP_PUBLIC_URL to the address that people open."
    )
    return HttpResponseBadRequest(f"Correction Loop does not answer to this host name. {mend}", "text/plain")
