"""The settings of a server that a team reaches through a proxy."""

from typing import Any
from urllib.parse import urlsplit

from correctionloop.home import SettingsError

YEAR = 365 * 24 * 60 * 60


def public_settings(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    if parts.scheme != "https" or not parts.hostname or parts.path.strip("/"):
        raise SettingsError("CORRECTIONLOOP_PUBLIC_URL must look like https://loop.example.com, with no path.")
    return {
        "ALLOWED_HOSTS": [parts.hostname],
        "CSRF_TRUSTED_ORIGINS": [f"https://{parts.netloc}"],
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_HSTS_SECONDS": YEAR,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        "SECURE_HSTS_PRELOAD": True,
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
    }
