"""The web interface. Importing a module registers its pages."""

from django.contrib import admin

from tracker.admin import accounts, apply, corrections, dashboard, extensions, issues, projects, skills, sources  # noqa: F401

admin.site.extra_urls = lambda: extensions.routes  # type: ignore[attr-defined]
