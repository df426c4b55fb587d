import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.utils import timezone

from audit.models import DIMENSIONS, ScoredRun
from audit.scores import history
from audit.scores.auditing import find_use, named_skill, record_use, run_named
from audit.scores.scoring import Scoring, score_use
from audit.scores.uses import Use
from tracker.language_model import current_model
from tracker.lib.errors import BadInput
from tracker.lib.text import clip, counted
from tracker.management.action import Action

SCORES_HELP = f"five whole numbers from 1 to 10: {', '.join(DIMENSIONS)}"
EVENTS_SHOWN = 200
PENDING = "A fix is applied; the next run will judge it."


def run_json(run: ScoredRun) -> dict[str, Any]:
    fix = {"applied": run.fix_applied, "target": run.fix_target, "lesson": run.fix_lesson}
    verdict = {"verdict": run.verdict, "delta": run.delta, "prev_total": run.total, "judged_by": run.judged_by_id}
    return {
        "id": run.pk,
        "date": run.ran_at,
        "transcript": run.transcript,
        "scored_by": run.scored_by,
        "scores": run.scores,
        "total": run.total,
        "fix": fix if any(fix.values()) else None,
        "fix_verdict": verdict if run.verdict else None,
    }


def _add_fix_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--fix-applied", action="store_true", help="the skill was changed after this run")
    parser.add_argument("--fix-target", default="", metavar="TEXT", help="what that fix changed")
    parser.add_argument("--fix-lesson", default="", metavar="TEXT", help="the lesson behind it")


class _Recording(Action):
    @property
    def fix(self) -> dict[str, Any]:
        return {name: getattr(self.options, name) for name in ("fix_applied", "fix_target", "fix_lesson")}

    def outcome(self, recorded: history.Recorded) -> tuple[dict[str, Any], list[str]]:
        run = recorded.run
        runs = history.runs_of(run.skill)
        verdict = next((each for each in history.verdicts(runs) if each.run == recorded.judged), None)
        what = "Recorded" if recorded.new else "This run was recorded before; its score is now"
        lines = [f"{what} {run.total}/50 for {run.skill_id} (run {runs.index(run) + 1} of {len(runs)})."]
        lines += [str(verdict)] if verdict else []
        if history.has_pending_fix(run.skill, runs):
            lines.append(PENDING if run == runs[-1] else "This run is older than the last fix, so it cannot judge it.")
        value = {"skill": run.skill_id, "recorded": True, "new": recorded.new, **run_json(run)}
        return value | {"verdict": verdict.as_json() if verdict else None}, lines


class Record(_Recording):
    """Record your own scores for a run, which judges the fix before it."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("--skill", required=True, metavar="S")
        parser.add_argument("--scores", required=True, metavar="a,b,c,d,e", help=SCORES_HELP)
        parser.add_argument("--transcript", default="", help="names the run; naming it again replaces its scores")
        _add_fix_flags(parser)

    def run(self) -> None:
        scores, name = history.parse_scores(self.options.scores), self.options.transcript
        skill = named_skill(self.options.skill)
        source, ran_at = run_named(skill, name)
        run = {"source": source, "ran_at": ran_at, "transcript": name, **self.fix}
        recorded = history.record_run(skill, scores, actor=self.command.actor, **run)
        self.report(*self.outcome(recorded))


class Run(_Recording):
    """Score one use of a skill from a transcript's tool log."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("transcript", type=Path, metavar="TRANSCRIPT")
        parser.add_argument("--skill", default="", metavar="S", help="default: the last one loaded")
        parser.add_argument("--use", type=int, metavar="N", help="which of that skill's uses (default: the last)")
        parser.add_argument("--scores", metavar="a,b,c,d,e", help=f"your own, instead of a model's: {SCORES_HELP}")
        _add_fix_flags(parser)

    def run(self) -> None:
        scores = None if self.options.scores is None else history.parse_scores(self.options.scores)
        path = self.options.transcript
        use = find_use(path, self.options.skill, self.options.use)
        value = {"skill": use.skill.pk, "recorded": False, "scores": None, "total": None, "facts": use.facts}
        value["events"] = [asdict(event) for event in use.events]
        lines, scoring, actor = list(_facts(use)), None, self.command.actor
        if scores is None and (model := current_model()):
            scoring, actor = score_use(use, model), model.name
            value |= {"scores": scoring.scores, "reasons": scoring.reasons, "review": scoring.review}
            lines += _reasons(scoring)
            if scoring.unscored:
                refusal = f"The log gives no ground for {', '.join(scoring.unscored)}. Give your own with --scores."
                return self.report(value, [*lines, f"Nothing was recorded. {refusal}"], code=1)
            scores = [score for score in scoring.scores.values() if score]
        elif scores is None:
            lines += _log(use)
            if sys.stdin and sys.stdin.isatty() and not self.options.json:
                self.command.say("\n".join(lines))
                scores, lines = self._ask(), []
            if scores is None:
                return self.report(value, [*lines, f"Not scored. Run this again with --scores, {SCORES_HELP}."])
        recorded, closing = self.outcome(record_use(use, path, scores, actor=actor, scoring=scoring, **self.fix))
        return self.report(value | recorded, [*lines, *closing])

    def _ask(self) -> list[int] | None:
        while True:
            try:
                answer = input(f"Your scores ({SCORES_HELP}), or Enter for none: ")
                return history.parse_scores(answer) if answer.strip() else None
            except EOFError:
                return None
            except BadInput as error:
                self.command.warn(str(error))


def _facts(use: Use) -> Iterator[str]:
    facts = use.facts
    which = f"use {use.number} of {use.out_of}" if use.out_of else "never loaded, so this is the whole conversation"
    tools = ", ".join(f"{name} {count}" for name, count in facts["tools"].items())
    yield f"{use.skill.pk}: {which}"
    yield counted(facts["tool_calls"], "tool call") + (f" ({tools})" if tools else "")
    yield (
        f"{facts['errors']} failed, {facts['repeated_errors']} of them repeats; {facts['unanswered']} unanswered; "
        f"{counted(facts['person_replies'], 'reply', 'replies')} from the person\n"
    )


def _log(use: Use) -> Iterator[str]:
    for event in use.events[:EVENTS_SHOWN]:
        yield f"{event.number:>4} {'!' if event.error else ' '} {event.tool or event.kind}: {clip(event.text, 100)}"
        if event.error and event.result:
            yield f"         {clip(event.result, 100)}"
    if len(use.events) > EVENTS_SHOWN:
        yield f"     and {len(use.events) - EVENTS_SHOWN:,} more; --json has them all"
    yield ""


def _reasons(scoring: Scoring) -> Iterator[str]:
    for name, reason in scoring.reasons.items():
        yield f"{name:<19}{scoring.scores[name] or '?':>2}  {reason['why']}"
        yield from (f"{'':<23}line {event['line']}: {clip(event['text'], 90)}" for event in reason["events"])
    yield ""
    yield from (f"{question.capitalize()}: {answer}" for question, answer in scoring.review.items())
    if scoring.events_left_out:
        yield f"The log is long: the model did not see {counted(scoring.events_left_out, 'event')}."
    yield ""


class _History(Action):
    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("--skill", required=True, metavar="S")

    def run(self) -> None:
        skill = named_skill(self.options.skill)
        runs = history.runs_of(skill)
        pending = history.has_pending_fix(skill, runs)
        value, lines = self.describe(runs, history.verdicts(runs))
        lines = [*lines, *([PENDING] if pending else [])] if runs else [f"{skill.pk} has no scored run yet."]
        self.report({"skill": skill.pk, "pending_fix": pending, **value}, lines)

    def describe(self, runs: list[ScoredRun], verdicts: list[history.JudgedFix]) -> tuple[dict[str, Any], list[str]]:
        raise NotImplementedError


class Trend(_History):
    """A skill's totals over time."""

    def describe(self, runs: list[ScoredRun], verdicts: list[history.JudgedFix]) -> tuple[dict[str, Any], list[str]]:
        totals = [run.total for run in runs]
        change = totals[-1] - totals[0] if totals else None
        lines = [
            f"{timezone.localdate(run.ran_at)}  {run.total:>2}/50  {'#' * (run.total // 2):<25}  {_fix(run)}".rstrip()
            for run in runs
        ]
        if len(runs) > 1:
            lines.append(f"{change:+} over {len(runs)} runs")
        return {"totals": totals, "change": change, "verdicts": [each.as_json() for each in verdicts]}, lines


class LastFix(_History):
    """Whether the last judged fix MOVED the score, left it FLAT or REGRESSED it."""

    def describe(self, runs: list[ScoredRun], verdicts: list[history.JudgedFix]) -> tuple[dict[str, Any], list[str]]:
        if not verdicts:
            return {"verdict": None, "delta": None}, ["No fix has been judged yet."]
        return verdicts[-1].as_json(), [str(verdicts[-1])]


class Show(_History):
    """Every scored run of a skill."""

    def describe(self, runs: list[ScoredRun], verdicts: list[history.JudgedFix]) -> tuple[dict[str, Any], list[str]]:
        lines = []
        for run in runs:
            lines.append(f"{timezone.localtime(run.ran_at):%Y-%m-%d %H:%M}  {run.total}/50  by {run.scored_by}")
            lines.append("    " + ", ".join(f"{name} {score}" for name, score in run.scores.items()))
            lines += [f"    {text}" for text in (run.transcript, _fix(run), run.fix_target, run.fix_lesson) if text]
        return {"runs": [run_json(run) for run in runs]}, lines


def _fix(run: ScoredRun) -> str:
    return f"then a fix: {run.verdict_text or 'not judged yet'}" if run.fix_applied else ""
