"""Pages for scores, guards, health and patterns."""
