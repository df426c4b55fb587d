"""Triage of patterns and their change contracts."""
