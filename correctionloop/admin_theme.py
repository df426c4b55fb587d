"""django-unfold's settings: title, colours and navigation."""

from typing import Any

UNFOLD: dict[str, Any] = {"SITE_TITLE": "Correction Loop", "SITE_HEADER": "Correction Loop"}
