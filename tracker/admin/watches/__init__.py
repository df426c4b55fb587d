"""An issue's record and its predicate, and the dashboard's promise."""

from tracker.admin.watches import actions, editing, panels, promise  # noqa: F401
