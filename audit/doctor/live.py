"""Checks that the live watches really run."""

from collections.abc import Iterator

from audit.doctor.problem import Problem
from correctionloop.unattended.log import failed_at, record_outcome
from tracker.agents.install.hooks import LIVE
from tracker.agents.live import health, sharing, waiting


def not_running() -> Iterator[Problem]:
    return (Problem("live_watch", trouble.problem, trouble.mend) for trouble in health.troubles())


def waiting_for_approval() -> Iterator[Problem]:
    for each in waiting.everything():
        yield Problem("live_watch", f"The live watch of issue {each.issue} waits: {each.why}.", each.mend, each.issue)
    shared, unreadable = sharing.waiting_in_repositories()
    for entry in shared:
        problem = f"The watch {entry.name}, in {sharing.FILE} of {entry.project}, waits for your approval."
        yield Problem("live_watch", problem, "Run `correctionloop live` in that checkout.")
    for _, problem in unreadable:
        yield Problem("live_watch", problem, "Mend that file. The watches that you approved from it still act.")


def clear_fault() -> None:
    if failed_at(LIVE):
        record_outcome(LIVE, failed=False)
