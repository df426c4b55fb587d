"""Pull requests out, and review comments in."""

from tracker.admin.github import branches, reviews  # noqa: F401
