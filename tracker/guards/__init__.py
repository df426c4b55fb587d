"""Guards: commands that fail when a rule is broken. One runs only where a person approved that exact command."""

from tracker.guards.enforcing import (
    NEVER_FAILED,
    GuardResult,
    approved_folder,
    describe_self_test,
    enforce,
    project_folders,
    prove_by_guard,
    retire,
    run_guard,
    run_to_close,
    self_test,
    waive,
)
from tracker.guards.queries import (
    due_for_probe,
    fixed_issues,
    has_guard,
    live_guards,
    mended_guards,
    prevention_debt,
    watched_issues,
)

__all__ = [
    "NEVER_FAILED",
    "GuardResult",
    "approved_folder",
    "describe_self_test",
    "due_for_probe",
    "enforce",
    "fixed_issues",
    "has_guard",
    "live_guards",
    "mended_guards",
    "prevention_debt",
    "project_folders",
    "prove_by_guard",
    "retire",
    "run_guard",
    "run_to_close",
    "self_test",
    "waive",
    "watched_issues",
]
