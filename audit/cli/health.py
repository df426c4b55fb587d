from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from django.utils import timezone

from audit import doctor, extraction, rollup
from audit.health import tuning
from audit.health.stats import LISTED, Listing, measure
from audit.health.stats import Stats as Figures
from tracker import guards, policy
from tracker.issues import find_issue
from tracker.lib.errors import BadInput
from tracker.lib.text import clip, counted
from tracker.management.action import Action
from tracker.models import PolicyChange
from tracker.surface import capture_warning

CHANGES_SHOWN = 20


class Stats(Action):
    """The loop's funnel, how well fixes hold, and what needs watching."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("--limit", type=int, default=LISTED, metavar="N", help="issues in each list (%(default)s)")

    def run(self) -> None:
        if not 0 <= self.options.limit < 10**9:
            raise BadInput("--limit must be a number of issues, 0 or more.")
        for warning in filter(None, (capture_warning(), doctor.quick_warning())):
            self.command.warn(f"warning: {warning}")
        stats = measure(self.options.limit)
        self.report(stats.as_json(), _stats_lines(stats))


def _stats_lines(stats: Figures) -> Iterator[str]:
    days = stats.median_days_to_close
    figures = {
        "Funnel": " > ".join(f"{count:,} {stage}" for stage, count in stats.funnel.items()),
        "Came back after a fix": stats.recurrence_after_fix,
        "Held when tested": stats.hold_rate,
        "Fixed rules": ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in stats.fixed_rules.items()),
        "Fixes with a guard": stats.guarded,
        "Closed, by proof": ", ".join(f"{count:,} {level}" for level, count in stats.proofs.items()),
        "Median time to close": "none yet" if days is None else f"{days:g} days",
        "Won't fix or withdrawn": stats.rejected_issues,
        "Rejected in the inbox": stats.rejected_corrections,
        "Rejected drafts": stats.rejected_proposals,
        "Areas over budget": ", ".join(f"{area} ({n})" for area, n in stats.areas_over_budget.items()) or "none",
        "Due for a probe": f"{stats.due_for_probe.count:,}",
    }
    yield from (f"{label:<24}{value}" for label, value in figures.items())
    yield from _listing("Watch list", stats.watch_list, watch=True)
    yield from _listing("Top recurring", Listing(len(stats.top_recurring), stats.top_recurring))
    yield from _listing("Prevention debt", stats.prevention_debt)
    yield from _listing("Keeps holding: see `audit extract`", stats.keeps_holding)


def _listing(title: str, listing: Listing, *, watch: bool = False) -> Iterator[str]:
    yield f"\n{title} ({listing.count:,})"
    for issue in listing.issues:
        yield f"  {clip(str(issue), 90)}  ({issue.skill_id}, heard {counted(issue.count, 'time')})"
        if watch:
            yield f"      watch for: {clip(issue.watch, 150) or 'no predicate'}"


class Tune(Action):
    """Say what the figures imply for the thresholds."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--apply", action="store_true", help="move them, within their bounds")
        choice.add_argument("--set", metavar="NAME=N", help="move one yourself")

    def run(self) -> None:
        actor, changes = self.command.actor, []
        if self.options.set is not None:
            name, _, value = self.options.set.partition("=")
            changes.append(tuning.set_threshold(name, value, actor=actor))
        advice = tuning.advise(measure(listed=0))
        if self.options.apply:
            changes = tuning.apply_advice(advice, actor=actor)
        history = list(PolicyChange.objects.order_by("-pk")[:CHANGES_SHOWN])
        lines = [f"{item.finding} {item.advice}{self._move(item)}" for item in advice] or [
            "Nothing calls for a change."
        ]
        lines += [f"Moved {change}." for change in changes]
        lines += ["", "History"] if history else []
        lines += [f"  {timezone.localdate(each.at)}  {each}, by {each.actor}. {each.why}".rstrip() for each in history]
        value = {"advice": [asdict(item) for item in advice], "applied": [_change_json(each) for each in changes]}
        self.report(value | {"policy": policy.current(), "history": [_change_json(each) for each in history]}, lines)

    def _move(self, item: tuning.Advice) -> str:
        if self.options.apply or not item.threshold:
            return ""
        return f"\n    --apply would move {item.threshold} from {item.previous} to {item.value}."


def _change_json(change: PolicyChange) -> dict[str, object]:
    return {name: getattr(change, name) for name in ("name", "previous", "value", "why", "actor", "at")}


class Rollup(Action):
    """Archive the issues that have been closed and idle for a while."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, metavar="N", help="idle days (default: rollup_days, at first 30)")
        parser.add_argument("--dry-run", action="store_true", help="only say which")

    def run(self) -> None:
        days, dry_run = self.options.days, self.options.dry_run
        idle = rollup.idle_issues(days)
        unprobed = guards.due_for_probe().filter(pk__in=idle.values("pk")).count()
        archived = (
            list(idle.values_list("pk", flat=True)) if dry_run else rollup.roll_up(days, actor=self.command.actor)
        )
        lines = [f"{'Would archive' if dry_run else 'Archived'} {counted(len(archived), 'issue')}."]
        lines += [f"Due for a probe, and off the watch list once archived: {unprobed:,}."] if unprobed else []
        self.report({"archived": archived, "dry_run": dry_run, "due_for_probe": unprobed}, lines)


class Extract(Action):
    """Propose a new skill's skeleton from a rule that keeps holding. Nothing is written before a GO."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("issue", metavar="ISSUE")
        parser.add_argument("--name", default="", help="the new skill's name (default: from the pattern key)")
        parser.add_argument("--to", type=Path, metavar="DIR", help="the folder of skills that it will go into")

    def run(self) -> None:
        issue = find_issue(self.options.issue)
        proposal = extraction.extract(issue, actor=self.command.actor, name=self.options.name, folder=self.options.to)
        if warning := extraction.thin_evidence(issue):
            self.command.warn(f"warning: {warning}")
        value = {"issue": issue.pk, "skill": proposal.skill_id, "proposal": proposal.pk}
        closing = f"Nothing is written yet. To create {proposal.path}: correctionloop apply --go {proposal.pk}"
        self.report(value | {"path": proposal.path, "diff": proposal.diff}, [proposal.diff, closing])
