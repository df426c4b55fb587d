"""The web interface. Importing a module registers its pages."""

from django.contrib import admin

from tracker.admin import (  # noqa: F401
    accounts,
    apply,
    corrections,
    dashboard,
    extensions,
    github,
    inbox,
    issues,
    live,
    projects,
    rules,
    settings_page,
    skills,
    sources,
    watches,
)

admin.site.extra_urls = lambda: extensions.routes  # type: ignore[attr-defined]
