"""Pages for scores, guards, health and patterns."""

# The order of the sidebar.
from audit.admin import health  # isort: skip
from audit.admin import guards, proofs, scores  # isort: skip
from audit.admin import lessons, uses  # isort: skip
from audit.admin import chores, patterns  # isort: skip

# ruff: noqa: F401
