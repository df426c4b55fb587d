"""From an issue to a proven change of its skill: draft, GO, prove, undo."""
