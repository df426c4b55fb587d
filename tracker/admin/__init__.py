"""The web interface. Importing a module registers its pages."""

from django.contrib import admin

from tracker.admin import extensions

admin.site.extra_urls = lambda: extensions.routes  # type: ignore[attr-defined]
extensions.add_sidebar_entry("Triage", "Dashboard", "admin:index", "space_dashboard")
