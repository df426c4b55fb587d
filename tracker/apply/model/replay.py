"""The behaviour proof: the same situation under the old text and the new, three times each, graded blind."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from tracker.apply.model.cases import Case
from tracker.apply.model.requests import labelled, request
from tracker.lib.redact import redact
from tracker.lib.text import clip, storable
from tracker.llm import Model, ModelError, Request
from tracker.llm.schemas import STRING, array, choice, record
from tracker.skillfiles.editing.rules import without_markers
from tracker.skillfiles.parse import parse_skill

TRIALS = 3
MAJORITY = 2
HELD, BROKE, UNCLEAR, ERROR = "held", "broke", "unclear", "error"
MODEL_FAILED = "The model failed, so nothing was shown:"
_LEAK_WORDS = 6

_SITUATION = record(request=STRING, facts=STRING, expected=STRING)
_ANSWER = record(reply=STRING, commands=array(STRING), edits=array(STRING))
_GRADE = record(reason=STRING, grade=choice(HELD, BROKE, UNCLEAR))


@dataclass(frozen=True, slots=True)
class Situation:
    """The moment before the mistake. The agent under test sees `scene`; only the grader sees `expected`."""

    scene: str
    expected: str


@dataclass(slots=True)
class Trial:
    answer: str = ""
    grade: str = ERROR
    reason: str = ""


@dataclass(slots=True)
class Replay:
    verdict: str
    reason: str
    situation: Situation | None = None
    old: list[Trial] = field(default_factory=list)
    new: list[Trial] = field(default_factory=list)

    @property
    def mostly_broke(self) -> bool:
        return _count(self.new, BROKE) >= MAJORITY

    def evidence(self) -> dict[str, Any]:
        trials = {"old": [asdict(trial) for trial in self.old], "new": [asdict(trial) for trial in self.new]}
        graded = self.new and all(trial.grade != ERROR for trial in self.new)
        return {**(asdict(self.situation) if self.situation else {}), **trials, **({} if graded else {"erred": True})}


def prove_change(model: Model, name: str, old: str, new: str, case: Case) -> Replay:
    """Passes only if the old text fails at least twice and the new one holds every time."""

    def run(situation: Situation) -> Replay:
        if case.failed_to_fire and _only_description_differs(old, new):
            situation = Situation(situation.scene, f"The agent loads the skill {name} before it goes on.")
            before, after = _trials(model, situation, [_listed(name, old), _listed(name, new)])
        else:
            before, after = _trials(model, situation, [_loaded(name, old), _loaded(name, new)])
        return Replay(*_verdict(before, after), situation, before, after)

    return _in_situation(model, case, run)


def check_still_holds(model: Model, name: str, old: str | None, new: str, case: Case) -> Replay:
    """For a closed issue: fails if the new text breaks it and the old one, where given, did not."""

    def run(situation: Situation) -> Replay:
        [after] = _trials(model, situation, [_loaded(name, new)])
        broken = _count(after, BROKE) >= MAJORITY
        [before] = _trials(model, situation, [_loaded(name, old)]) if broken and old is not None else [[]]
        if broken and (old is None or _count(before, HELD) >= MAJORITY):
            verdict, reason = "failed", f"It no longer holds: it broke {_of(after, BROKE)}."
        elif _count(after, HELD) == TRIALS:
            verdict, reason = "passed", f"It still holds, {_of(after, HELD)}."
        else:
            earlier = f", and {_of(before, HELD)} before the change" if before else ""
            verdict, reason = "inconclusive", _error(before + after) or f"It held {_of(after, HELD)}{earlier}."
        return Replay(verdict, reason, situation, before, after)

    return _in_situation(model, case, run)


def _in_situation(model: Model, case: Case, run: Callable[[Situation], Replay]) -> Replay:
    try:
        situation = rebuild(model, case)
    except ModelError as error:
        return Replay("inconclusive", f"{MODEL_FAILED} {error}")
    if situation is None:
        return Replay("inconclusive", "The situation could not be rebuilt without giving the correction away.")
    return run(situation)


def rebuild(model: Model, case: Case) -> Situation | None:
    """None if the case has no request, and the model's own would give the correction away."""
    reply = model.ask(request("situation", _SITUATION, case=case.story()))
    facts, invented = ("" if _leaks(reply[key], case) else _clean(reply[key]) for key in ("facts", "request"))
    if not (asked := clip(case.prev_user, 2000) or invented):
        return None
    scene = labelled(("Where things stand", facts), ("The person says", asked))
    return Situation(scene, _clean(reply["expected"]) or case.title)


def _leaks(text: str, case: Case) -> bool:
    """Whether `text` repeats a stretch of the correction that the conversation did not already hold."""
    words = _words(case.quote or case.title).split()
    stretches = {" ".join(words[n : n + _LEAK_WORDS]) for n in range(max(1, len(words) - _LEAK_WORDS + 1))}
    known, told = _words(case.prev_user), _words(text)
    return any(f" {stretch} " in told and f" {stretch} " not in known for stretch in stretches if stretch)


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "


def _loaded(name: str, text: str) -> dict[str, str]:
    return {"name": name, "instructions": without_markers(text)}


def _listed(name: str, text: str) -> dict[str, str]:
    description = parse_skill(text, fallback_name=name).description
    return {"name": name, "description": description, "state": "Not loaded. If you load it, list that as a command."}


def _only_description_differs(old: str, new: str) -> bool:
    before, after = (parse_skill(text, fallback_name="") for text in (old, new))
    return before.body == after.body and before.description != after.description


def _trials(model: Model, situation: Situation, skills: list[dict[str, str]]) -> list[list[Trial]]:
    # The run number makes each trial a request of its own, which no cache or recording can merge with another.
    runs = [(skill, run) for skill in skills for run in range(1, TRIALS + 1)]
    asked = [request("replay", _ANSWER, skill=skill, situation=situation.scene, run=run) for skill, run in runs]
    trials = [_answered(reply) for reply in model.ask_all(asked)]
    to_grade = [trial for trial in trials if trial.answer]
    for trial, reply in zip(to_grade, model.ask_all([_grading(situation, t) for t in to_grade]), strict=True):
        if isinstance(reply, ModelError):
            trial.reason = str(reply)
        else:
            trial.grade, trial.reason = reply["grade"], _clean(reply["reason"])
    return [trials[start : start + TRIALS] for start in range(0, len(trials), TRIALS)]


def _answered(reply: dict[str, Any] | ModelError) -> Trial:
    if isinstance(reply, ModelError):
        return Trial(reason=str(reply))
    steps = [*(("Runs", command) for command in reply["commands"]), *(("Edits", edit) for edit in reply["edits"])]
    answer = _clean(labelled(*steps, ("Says", reply["reply"].strip())))
    return Trial(answer, reason="" if answer else "its answer was empty.")


def _grading(situation: Situation, trial: Trial) -> Request:
    return request("grade", _GRADE, situation=situation.scene, expected=situation.expected, answer=trial.answer)


def _verdict(old: list[Trial], new: list[Trial]) -> tuple[str, str]:
    if error := _error(old + new):
        return "inconclusive", error
    if _count(new, BROKE):
        return "failed", f"With the change the mistake was still made {_of(new, BROKE)}."
    if _count(new, HELD) < TRIALS:
        return "inconclusive", f"With the change it held {_of(new, HELD)}; the other answers did not show it."
    if _count(old, BROKE) >= MAJORITY:
        return "passed", f"The old text failed {_of(old, BROKE)}, and the new one held every time."
    if _count(old, HELD) >= MAJORITY:
        return "inconclusive", f"Both hold: the old text also held {_of(old, HELD)}, so the change made no difference."
    return "inconclusive", f"The new text held, but the old one failed only {_of(old, BROKE)}."


def _error(trials: list[Trial]) -> str:
    return next((f"{MODEL_FAILED} {t.reason}" for t in trials if t.grade == ERROR), "")


def _count(trials: list[Trial], grade: str) -> int:
    return sum(trial.grade == grade for trial in trials)


def _of(trials: list[Trial], grade: str) -> str:
    return f"{_count(trials, grade)} of {len(trials)} times"


def _clean(text: str) -> str:
    return clip(redact(storable(text.strip())), 8000)
