"""A run as a Markdown report and as JSON."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.utils import timezone

from audit.models import Pattern
from audit.patterns import listing
from audit.patterns.runs import Found
from correctionloop import home
from tracker.lib.markdown import inert
from tracker.lib.text import clip, counted
from tracker.skillfiles.editing.files import write_atomically

SHOWN_CASES = 12
ALONE_PER_REPOSITORY = 3


class Report:
    def __init__(self, found: Found) -> None:
        self.run, self.alone = found.run, found.alone
        own = found.run.patterns.order_by("rank")
        self.cases = listing.cases_of(found.run.patterns.all())
        live = own.exclude(state=Pattern.State.DISMISSED)
        self.ranked, self.watched = list(live.filter(listing.RANKED)), list(live.filter(listing.WATCHED))
        self.covered, self.dismissed = (
            list(live.filter(listing.COVERED)),
            list(own.filter(state=Pattern.State.DISMISSED)),
        )

    def write(self, out: Path | None) -> Path:
        name = f"patterns-{timezone.localdate(self.run.ran_at)}-{self.run.pk}.md"
        path = home.private_folder("reports") / name if out is None else out / name if out.is_dir() else out
        write_atomically(path, "\n".join([*self._markdown(), ""]).encode())
        return path

    def summary(self) -> list[str]:
        run = self.run
        material = f"{counted(run.learnings, 'learning')} and {counted(run.corrections, 'correction')}"
        counts = f"{counted(len(self.ranked), 'pattern')}, {len(self.watched)} on the watch-list"
        return [
            f"{material} from {counted(run.projects, 'repository', 'repositories')}: {counts}, "
            f"{len(self.covered)} already covered, {len(self.alone)} seen once.",
            listing.returns_of(run),
            listing.method_of(run),
        ]

    def as_json(self) -> dict[str, Any]:
        run = self.run
        alone = [
            {"repo": each.project and each.project.name, "date": each.date, "title": each.title} for each in self.alone
        ]
        lists = {
            "patterns": self.ranked,
            "watch_list": self.watched,
            "covered": self.covered,
            "dismissed": self.dismissed,
        }
        return {
            **{
                name: getattr(run, name)
                for name in ("judge", "learnings", "corrections", "earlier", "came_back", "grew")
            },
            "repositories": run.projects,
            **{name: list(map(self._described, patterns)) for name, patterns in lists.items()},
            "seen_once": alone,
            "caveats": [listing.method_of(run), *run.caveats],
        }

    def _described(self, pattern: Pattern) -> dict[str, Any]:
        shown = ("id", "name", "shape", "breadth", "times", "products", "preventability", "score", "state", "runs_seen")
        action = {"kind": pattern.action_kind, "text": pattern.action, "skill": pattern.skill_id}
        cases = self.cases[pattern.pk]
        return {name: getattr(pattern, name) for name in shown} | {
            "repositories": pattern.projects,
            "covered_by": pattern.covered_by or None,
            "action": action if pattern.action else None,
            "contract": pattern.draft or None,
            "issue": pattern.issue_id,
            "evidence": [{"repo": c.project and c.project.name, "date": c.date, "title": c.title} for c in cases],
        }

    def _markdown(self) -> Iterator[str]:
        yield from (f"# Recurring failures, {timezone.localdate(self.run.ran_at)}", "", "## Summary", "")
        yield "\n\n".join(self.summary())
        if self.ranked:
            yield from ("", "| Rank | Pattern | Seen | Action | Score |", "|---|---|---|---|---|")
        for rank, pattern in enumerate(self.ranked, start=1):
            cells = (
                rank,
                inert(pattern.name),
                listing.reach_of(pattern),
                pattern.get_action_kind_display(),
                pattern.score,
            )
            yield f"| {' | '.join(map(str, cells))} |"
        yield from ("", "## Ranked patterns", "")
        order = "Those across products come first. The score is times seen × repositories × preventability (1 to 3)."
        yield order if self.ranked else "No failure was found in two repositories."
        for rank, pattern in enumerate(self.ranked, start=1):
            yield from self._pattern(rank, pattern)
        yield from self._watch_list()
        if self.covered or self.dismissed:
            yield from ("", "## Skipped", "")
            yield from (f"- {inert(each.name)}: covered by {inert(each.covered_by)}" for each in self.covered)
            yield from (f"- {inert(each.name)}: dismissed by {inert(each.decided_by)}" for each in self.dismissed)
        yield from ("", "## Caveats", "", "- Counts are of what was written down, not of what happened.")
        yield from (f"- {inert(caveat)}" for caveat in self.run.caveats)
        yield "- This report quotes private lessons. Keep it out of version control."

    def _pattern(self, rank: int, pattern: Pattern) -> Iterator[str]:
        yield from ("", f"### {rank}. {inert(pattern.name)}", "")
        if pattern.shape != pattern.name:
            yield from (inert(pattern.shape), "")
        again = f" Found in {pattern.runs_seen} runs." if pattern.runs_seen > 1 else ""
        prevention = listing.PREVENTABILITY[pattern.preventability]
        yield f"{pattern.get_breadth_display()}: {listing.reach_of(pattern)}; {prevention}.{again}"
        yield from ("", "**Evidence**", "", *self._evidence(pattern, SHOWN_CASES))
        yield from ("", f"**Action ({pattern.get_action_kind_display().lower()}).** {inert(pattern.action)}")
        yield from ("", "**Change contract**", "")
        yield from (f"- {label}: {inert(text)}" for label, text in listing.terms_of(pattern))
        command = f"To accept it: `correctionloop patterns accept {pattern.pk}`"
        yield from ("", f"Accepted, as issue {pattern.issue_id}." if pattern.issue_id else command)

    def _evidence(self, pattern: Pattern, limit: int) -> Iterator[str]:
        cases = self.cases[pattern.pk]
        for case in cases[:limit]:
            where = inert(str(case.project or "no repository"))
            yield f"- {where}, {case.date or 'undated'}: {inert(clip(case.title, 200))}"
            if words := case.cue:
                yield f"  > {inert(words)}"
        if len(cases) > limit:
            yield f"- and {len(cases) - limit} more"

    def _watch_list(self) -> Iterator[str]:
        yield from ("", "## Watch-list", "", "Seen in one repository only, so nothing is proposed yet.", "")
        for pattern in self.watched:
            cases = self.cases[pattern.pk]
            where = inert(str(cases[0].project or "no repository"))
            yield f"- **{inert(pattern.name)}** ({counted(pattern.times, 'time')} in {where})"
            yield from [f"  - {inert(clip(case.title, 160))}" for case in cases if case.title != pattern.name][:3]
        if not self.watched:
            yield "Nothing repeats within one repository."
        if self.alone:
            yield from ("", "### Seen once", "", "The newest of each repository. `patterns --json` lists them all.", "")
        for project, size in Counter(each.project for each in self.alone).most_common():
            yield f"- {inert(str(project or 'no repository'))} ({size})"
            newest = [each for each in self.alone if each.project == project][:ALONE_PER_REPOSITORY]
            yield from (f"  - {inert(clip(each.title, 160))}" for each in newest)
