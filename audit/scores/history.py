"""The history of scores. Each run judges the fix that was applied after the run before it."""

import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from statistics import fmean
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from audit.models import DIMENSIONS, ScoredRun
from tracker import issues
from tracker.lib.errors import BadInput
from tracker.lib.redact import redact
from tracker.lib.text import counted, fingerprint, storable
from tracker.models import Proposal, Skill

LOWEST, HIGHEST = 1, 10


def parse_scores(text: str) -> list[int]:
    parts = re.split(r"\s*[,;]\s*|\s+", text.strip())
    for part in parts:
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", part):
            raise BadInput(f"Scores are five whole numbers, such as 8,7,9,6,8; {part!r} is not one.")
    return checked_scores([int(part) for part in parts])


def checked_scores(scores: Sequence[int]) -> list[int]:
    if len(scores) != len(DIMENSIONS):
        raise BadInput(f"Give five scores ({', '.join(DIMENSIONS)}), not {len(scores)}.")
    for name, score in zip(DIMENSIONS, scores, strict=True):
        if type(score) is not int or not LOWEST <= score <= HIGHEST:
            raise BadInput(f"{name} must be a whole number from {LOWEST} to {HIGHEST}, not {score!r}.")
    return list(scores)


@dataclass(frozen=True, slots=True)
class Recorded:
    run: ScoredRun
    # False where the same run had been scored before, and only its scores were replaced.
    new: bool
    # The earlier run whose fix this one judged.
    judged: ScoredRun | None


def record_run(
    skill: Skill,
    scores: Sequence[int],
    *,
    actor: str,
    source: str = "",
    transcript: str = "",
    ran_at: datetime | None = None,
    fix_applied: bool = False,
    fix_target: str = "",
    fix_lesson: str = "",
    verdict_delta: int | None = None,
    evidence: dict[str, Any] | None = None,
    conversation_key: str = "",
) -> Recorded:
    """Store one run. `source` identifies it: a second call with the same one is a new scoring, not a new run.

    `verdict_delta` is for an imported run whose fix was judged already.
    """
    values: dict[str, Any] = dict(zip(DIMENSIONS, checked_scores(scores), strict=True), total=sum(scores))
    key = fingerprint(skill.pk, source or uuid.uuid4())
    given = {"transcript": transcript, "fix_target": fix_target, "fix_lesson": fix_lesson}
    values |= {name: redact(storable(text)) for name, text in given.items() if text}
    values |= {"scored_by": actor[:200], "evidence": evidence or {}}
    if conversation_key:
        values["conversation_key"] = conversation_key
    if fix_applied or verdict_delta is not None:
        values["fix_applied"] = True
    if verdict_delta is not None:
        values |= {"delta": verdict_delta, "verdict": _verdict_for(verdict_delta)}
    with transaction.atomic():
        issues.lock_skills(skill.pk)
        if (last := ScoredRun.objects.filter(key=key).first()) and list(last.scores.values()) != list(scores):
            replaced = {"scores": list(last.scores.values()), "total": last.total, "scored_by": last.scored_by}
            values["earlier"] = [*(last.earlier or []), replaced]
        first = {"skill": skill, "ran_at": ran_at or timezone.now()}
        run, new = ScoredRun.objects.update_or_create(key=key, defaults=values, create_defaults=values | first)
        _judge_fixes(skill, keep_verdict_of=run if verdict_delta is not None else None)
    run.refresh_from_db()
    return Recorded(run, new, run.judged_runs.first())


def run_from(skill: Skill, source: str) -> ScoredRun | None:
    """The run that recording this source again would replace."""
    return ScoredRun.objects.filter(key=fingerprint(skill.pk, source)).first()


def runs_of(skill: Skill) -> list[ScoredRun]:
    """Oldest first."""
    return list(skill.scored_runs.defer("evidence").order_by("ran_at", "pk"))


def _judge_fixes(skill: Skill, keep_verdict_of: ScoredRun | None) -> None:
    """Go over the whole history, since transcripts can be scored in any order."""
    saves = _saves(skill)
    for run, following in pairwise(runs_of(skill)):
        before = (run.fix_applied, run.delta, run.judged_by_id)
        between = [f"proposal {pk}" for pk, at in saves if run.ran_at < at <= following.ran_at]
        if between:
            run.fix_applied, run.fix_target = True, run.fix_target or ", ".join(between)
        elif run.fix_target.startswith("proposal ") and run.judged_by_id not in (None, following.pk):
            # A run from before the save has turned up, and that one is the baseline.
            run.fix_applied, run.fix_target, run.verdict, run.delta, run.judged_by = False, "", "", None, None
        imported = run.verdict and (run.judged_by_id is None or run == keep_verdict_of)
        if run.fix_applied and not imported:
            run.delta, run.judged_by = following.total - run.total, following
            run.verdict = _verdict_for(run.delta)
        if before != (run.fix_applied, run.delta, run.judged_by_id):
            run.save(update_fields=["fix_applied", "fix_target", "verdict", "delta", "judged_by"])


def _saves(skill: Skill) -> list[tuple[int, datetime]]:
    """A GO is an applied fix, with no need to say so."""
    saved = Proposal.objects.filter(skill=skill, state=Proposal.State.SAVED, saved_at__isnull=False)
    return list(saved.order_by("pk").values_list("pk", "saved_at"))  # type: ignore[arg-type]


def _verdict_for(delta: int) -> str:
    if delta == 0:
        return ScoredRun.Movement.FLAT
    return ScoredRun.Movement.MOVED if delta > 0 else ScoredRun.Movement.REGRESSED


def has_pending_fix(skill: Skill, runs: list[ScoredRun]) -> bool:
    """Whether a fix waits for the next run to judge it."""
    if not runs:
        return False
    last = runs[-1]
    return (last.fix_applied and not last.verdict) or any(at > last.ran_at for _, at in _saves(skill))


@dataclass(frozen=True, slots=True)
class JudgedFix:
    """A fix's verdict, with the totals of the runs since the fix before it and until the fix after it."""

    run: ScoredRun
    before: list[int]
    after: list[int]

    def __str__(self) -> str:
        return f"{self.run.verdict_text}, {self.basis}"

    @property
    def basis(self) -> str:
        text = f"on {counted(len(self.before), 'run')} before the fix and {len(self.after)} after"
        if self.after and len(self.before) + len(self.after) > 2:
            text += f" (means {fmean(self.before):.1f} and {fmean(self.after):.1f})"
        return text

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.run.verdict,
            "delta": self.run.delta,
            "prev_total": self.run.total,
            "run": self.run.pk,
            "runs_before": len(self.before),
            "runs_after": len(self.after),
            "text": str(self),
        }


def verdicts(runs: list[ScoredRun]) -> list[JudgedFix]:
    """Oldest first."""
    stretches: list[list[ScoredRun]] = [[]]
    for run in runs:
        stretches[-1].append(run)
        if run.fix_applied:
            stretches.append([])
    return [
        JudgedFix(before[-1], [run.total for run in before], [run.total for run in after])
        for before, after in pairwise(stretches)
        if before[-1].verdict
    ]


def regressed_skills() -> list[str]:
    """Skills whose latest verdict is REGRESSED and whose score has not recovered since."""
    newest = ScoredRun.objects.filter(skill=OuterRef("skill")).order_by("-ran_at", "-pk")
    regressed = ScoredRun.objects.filter(verdict=ScoredRun.Movement.REGRESSED).annotate(
        last_judged=Subquery(newest.exclude(verdict="").values("pk")[:1]),
        last_total=Subquery(newest.values("total")[:1]),
    )
    return list(regressed.filter(pk=F("last_judged"), last_total__lt=F("total")).values_list("skill_id", flat=True))
