"""Pages for scores, guards, health and patterns."""

from audit.admin import patterns  # noqa: F401
