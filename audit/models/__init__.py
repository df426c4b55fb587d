"""Scored runs, lessons, patterns and change contracts."""

from audit.models.imports import ImportedRow
from audit.models.patterns import *  # noqa: F403
from audit.models.runs import DIMENSIONS, Lesson, ScoredRun

# ruff: noqa: F401
