"""Brings one project's stored comments up to date with GitHub's. It can stop at any point and go on next time."""

from datetime import UTC, datetime

from correctionloop import home
from tracker.capture.report import CaptureReport
from tracker.capture.reviews import choice, messages
from tracker.github.api import RateLimited
from tracker.github.comments import Reviews
from tracker.lib.errors import Refusal
from tracker.lib.text import fingerprint
from tracker.models import Project, SourceFile

FORMAT = "github-reviews"
# GitHub does not list deletions, so each run looks again at the newest pull requests, and at older ones in turn.
NEWEST_RECHECKED = OLDER_RECHECKED = 15


def read_reviews(report: CaptureReport, *, switch_on: bool, dry_run: bool, since: datetime | None) -> None:
    """`switch_on` adds the project at hand to those that are read. A failure is reported, and stops nothing else."""
    projects = choice.chosen_projects()
    try:
        if switch_on and (here := choice.project_here()) and here not in projects:
            projects.append(here)
            if not dry_run:
                choice.switch(here, on=True)
                report.warnings.append(f"Reviews of {here.address} are now part of every full capture.")
    except Refusal as refusal:
        report.failures.append(str(refusal))
    for project in projects:
        try:
            if project.excluded:
                report.skip(project.address, "excluded")
            else:
                with messages.retracting():
                    _read(project, report, since)
        except RateLimited as limit:
            report.warnings.append(f"Reviews of {project.address}: {limit} The next capture goes on from here.")
        except Refusal as refusal:
            report.failures.append(f"Reviews of {project.address} were not read. {refusal}")


def _read(project: Project, report: CaptureReport, since: datetime | None) -> None:
    reviews, machine = Reviews(choice.repository_of(project)), home.machine_id()
    place = {"machine": machine, "path": f"https://{project.address}/pulls", "format": FORMAT}
    source, _ = SourceFile.objects.get_or_create(key=fingerprint(machine, FORMAT, project.key), defaults=place)
    stored_before, grown = messages.stored_pulls(project), set()
    start = max(source.cursor.get("since", ""), f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if since else "")
    try:
        for page in reviews.changed_since(start):
            for comment in page:
                pull = reviews.pull(comment.pull) if reviews.counts(comment) else None
                if messages.store(comment, pull, project, source):
                    report.messages += 1
                    grown.add(comment.pull)
                # As with files, a run with --since leaves the older ones for a run without.
                if since is None:
                    source.cursor["since"] = max(source.cursor.get("since", ""), comment.updated_at)
        report.read += 1
        _find_deletions(reviews, project, stored_before, source)
    finally:
        report.conversations += len(grown)
        source.save(update_fields=["cursor"])


def _find_deletions(reviews: Reviews, project: Project, pulls: list[int], source: SourceFile) -> None:
    newest, older = pulls[-NEWEST_RECHECKED:], pulls[:-NEWEST_RECHECKED]
    last = source.cursor.get("rechecked", 0)
    in_turn = sorted(older, key=lambda number: number <= last)[:OLDER_RECHECKED]
    for number in [*newest, *in_turn]:
        messages.keep_only(reviews.ids_on(number), project, number)
        if number in in_turn:
            source.cursor["rechecked"] = number
