"""django-unfold's settings: title, colours and navigation."""

import os
from typing import Any

_TEAL = {
    "50": "oklch(98.4% .014 180.72)",
    "100": "oklch(95.3% .051 180.8)",
    "200": "oklch(91% .096 180.43)",
    "300": "oklch(85.5% .138 181.07)",
    "400": "oklch(77.7% .152 181.91)",
    "500": "oklch(70.4% .14 182.5)",
    # Dark enough for white text on it, and for links on white.
    "600": "oklch(51.1% .096 186.39)",
    "700": "oklch(45% .082 187)",
    "800": "oklch(40% .07 188.22)",
    "900": "oklch(35% .06 188.42)",
    "950": "oklch(27.7% .046 192.52)",
}

UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "Correction Loop",
    "SITE_HEADER": "Correction Loop",
    "SITE_SUBHEADER": "Demo with sample data" if os.environ.get("CORRECTIONLOOP_DEMO") else None,
    "SITE_SYMBOL": "cycle",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/static/tracker/icon.svg"}],
    "SHOW_HISTORY": False,
    "DASHBOARD_CALLBACK": "tracker.admin.dashboard.fill",
    "COLORS": {"primary": _TEAL},
    "STYLES": [f"/static/tracker/{name}.css" for name in ("admin", "inbox", "apply", "rules", "watches")],
    "SCRIPTS": [f"/static/tracker/{name}.js" for name in ("admin", "forms", "inbox", "timeline")],
    "SIDEBAR": {"navigation": "tracker.admin.navigation.sidebar"},
}
