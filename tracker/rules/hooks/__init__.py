"""The hooks, deny rules and hookify files that people already have. They are read, and never run."""

from tracker.rules.hooks.bearing import Bearing, bearing_on, hooks_for
from tracker.rules.hooks.existing import ExistingHook
from tracker.rules.hooks.fired import broken_despite, times_fired
from tracker.rules.hooks.reading import existing_hooks

__all__ = ["Bearing", "ExistingHook", "bearing_on", "broken_despite", "existing_hooks", "hooks_for", "times_fired"]
