"""Scores each message with the shipped models, then words and routes those worth a look."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, starmap
from pathlib import Path

from tracker.judges.local import feedback
from tracker.judges.local.features import is_temporary, pushes_back, says_it_lasts
from tracker.judges.local.matching import match_rules
from tracker.judges.local.routing import Route, route
from tracker.judges.local.scoring import Reader, Reading, load_encoder, sigmoid
from tracker.judges.titles import draft_finding, stands_alone
from tracker.judges.types import Case, Finding, Judgement, Match, Rule
from tracker.lib.batches import ahead, batches
from tracker.wording import embedding, weights

WORTH_REVIEW = 0.2
CERTAIN = 0.65
SURE_ROUTE = 0.5
# A habit that a skill so plainly covers is that skill's rule.
PLAIN_ROUTE = 0.9
ONE_OFF = 0.6
GENERAL = 0.7
# Below this score no decision could lift a message into the inbox, so none is compared.
_HOPELESS = 0.01
# The encoder works this far ahead, so that it goes on while the caller files.
_BATCH, _BATCHES_AHEAD = 100, 10


def _is_stated(case: Case) -> bool:
    return case.stated or case.kind == "stated"


def _said(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if case.kind != "recovery"]


class LocalJudge:
    """`decisions` are the user's inbox choices, (text, accepted), oldest first."""

    name = "local"
    failed = False

    def __init__(
        self, decisions: Sequence[tuple[str, bool]] = (), *, route_all: bool = False, fitted: Path = weights.SHIPPED
    ) -> None:
        self.problems: list[str] = []
        self._decisions = list(decisions)
        self._route_all = route_all
        self._fitted = fitted

    def judge(self, cases: Sequence[Case]) -> Iterator[tuple[int, Judgement]]:
        if cases:
            self._report(load_encoder(self._fitted))
        reader = Reader(self._fitted)
        begun = ((batch, reader.begin(_said(batch))) for batch in batches(cases, _BATCH))
        yield from enumerate(chain.from_iterable(starmap(self._verdicts, ahead(begun, _BATCHES_AHEAD))))

    def match(self, new: Sequence[Rule], known: Sequence[Rule]) -> list[Match]:
        if new and len(new) + len(known) > 1:
            self._report(embedding.unavailable_reason())
        return match_rules(new, known)

    def _verdicts(self, cases: Sequence[Case], read: Callable[[], list[Reading]]) -> list[Judgement]:
        readings = iter(self._with_feedback(_said(cases), read()))
        return [
            self._recovery_verdict(case) if case.kind == "recovery" else self._verdict(case, next(readings))
            for case in cases
        ]

    def _with_feedback(self, cases: Sequence[Case], readings: list[Reading]) -> list[Reading]:
        hopeful = [index for index, reading in enumerate(readings) if _HOPELESS < reading.lasting < 1]
        shifts = feedback.shifts([cases[index].text for index in hopeful], self._decisions)
        for index, shift in zip(hopeful, shifts, strict=True):
            score = readings[index].lasting
            readings[index] = replace(readings[index], lasting=sigmoid(math.log(score / (1 - score)) + shift))
        return readings

    def _verdict(self, case: Case, reading: Reading) -> Judgement:
        stated = _is_stated(case)
        verdict = Judgement(1.0 if stated else round(reading.lasting, 4), unreadable=not (stated or reading.english))
        routed = route(case, self._fitted) if verdict.score >= WORTH_REVIEW or self._route_all else Route(None)
        verdict.skill = routed.skill
        if verdict.score >= WORTH_REVIEW:
            verdict.findings = [self._finding(case, reading, verdict, routed)]
        else:
            verdict.one_off = reading.english and reading.once >= ONE_OFF
        return verdict

    def _finding(self, case: Case, reading: Reading, verdict: Judgement, routed: Route) -> Finding:
        finding = draft_finding(case)
        placed = routed.skill is None or routed.confidence >= SURE_ROUTE
        clear = reading.english and pushes_back(case) and not is_temporary(case.text) and stands_alone(finding.title)
        # A high score alone is right about half the time on people whom the weights never saw.
        sure = verdict.score >= CERTAIN and clear and placed and says_it_lasts(case.text, finding.excerpt)
        finding.certain = sure or _is_stated(case)
        if reading.english and reading.general >= GENERAL and not (routed.skill and routed.confidence >= PLAIN_ROUTE):
            finding.scope = "general"
        else:
            finding.skill = verdict.skill
        return finding

    def _recovery_verdict(self, case: Case) -> Judgement:
        from tracker.judges.recoveries import local_verdict

        verdict = local_verdict(case)
        for finding in verdict.findings:
            finding.skill = verdict.skill = route(case, self._fitted).skill
        return verdict

    def _report(self, problem: object) -> None:
        if isinstance(problem, str) and problem not in self.problems:
            self.problems.append(problem)
