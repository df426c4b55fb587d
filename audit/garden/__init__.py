"""Gardening: what has gone stale in skills, memory files, rules and the README."""
