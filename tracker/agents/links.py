"""Addresses of admin pages, for text that is read outside the admin."""

from django.conf import settings
from django.urls import reverse

from correctionloop import home

DEFAULT_SITE = "http://127.0.0.1:8765"


def link(page: str, *arguments: object) -> str:
    path = reverse(f"admin:{page}", args=arguments).replace("(", "%28").replace(")", "%29")
    return str(home.saved("site_url") or settings.PUBLIC_URL or DEFAULT_SITE).rstrip("/") + path
