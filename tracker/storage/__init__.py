"""The database itself: its schema, back-ups and removal on request."""
