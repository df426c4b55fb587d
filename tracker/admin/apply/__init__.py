"""Draft, GO, prove and undo in the admin. Importing a module registers its pages."""

from tracker.admin.apply import actions, panels, proposals  # noqa: F401
