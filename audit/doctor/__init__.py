"""Finds what would corrupt the counts or stop the loop, and names the mend."""

from dataclasses import dataclass, field

from django.db import Error as DatabaseFailure

from audit.doctor import data, live, settings
from audit.doctor.problem import Check, Problem
from correctionloop import home
from correctionloop.database import describe_failure
from tracker.lib.text import counted
from tracker.storage.schema import ensure_ready

SETTING_CHECKS: list[Check] = [settings.saved_settings, settings.model, settings.time_zone]
SETTING_WARNINGS: list[Check] = [settings.unwired, settings.two_databases, settings.open_data_folder]
DATA_CHECKS: list[Check] = [
    data.storage,
    data.thresholds,
    data.counters,
    data.duplicate_issues,
    data.duplicate_skills,
    data.rules_in_two_homes,
    data.vague_keys,
    data.missing_predicates,
    data.unproven_closes,
    data.heals_without_notes,
    data.missing_skill_files,
    data.lost_rules,
    live.not_running,
]
# Worth knowing, and no reason to fail.
DATA_WARNINGS: list[Check] = [
    data.silent_capture,
    data.prevention_debt,
    data.broken_guards,
    data.stale_watches,
    live.waiting_for_approval,
]


@dataclass
class Diagnosis:
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    database_usable: bool = True
    counters_mended: int = 0


def diagnose(*, mend_counters: bool = False) -> Diagnosis:
    """The settings come first, since a bad one may be why the database cannot be used."""
    found = Diagnosis(_run(SETTING_CHECKS), _run(SETTING_WARNINGS))
    try:
        ensure_ready()
        found.counters_mended = data.mend_counters() if mend_counters else 0
        if mend_counters:
            live.clear_fault()
        found.problems += _run(DATA_CHECKS)
        found.warnings += _run(DATA_WARNINGS)
    except (home.SettingsError, DatabaseFailure) as error:
        found.database_usable = False
        problem = describe_failure(error) if isinstance(error, DatabaseFailure) else str(error)
        if problem not in [known.problem for known in found.problems]:
            found.problems.append(Problem("database", problem, "Mend this first: the data could not be checked."))
    return found


def quick_warning() -> str | None:
    """For reports whose figures these problems would falsify, since nobody remembers to run the doctor."""
    if problems := _run([data.duplicate_issues, data.vague_keys]):
        return f"doctor finds {counted(len(problems), 'problem')} that can falsify these figures. Run it for the mends."
    return None


def _run(checks: list[Check]) -> list[Problem]:
    return [problem for check in checks for problem in check()]
