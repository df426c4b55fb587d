"""From an issue to a proven change of its skill: draft, GO, prove, undo."""

from tracker._moved import released_names

__getattr__ = released_names(__name__)
