"""Live watches and the person's own hooks in the admin. Importing a module registers its pages."""

from tracker.admin.live import actions, existing, overview, panel  # noqa: F401
