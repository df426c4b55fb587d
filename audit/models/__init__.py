"""Scored runs, lessons, patterns and change contracts."""
