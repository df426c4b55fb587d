"""Lessons brought in from ledgers, the patterns among them, and change contracts."""
