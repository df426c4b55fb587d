"""The behaviour proof: the same situation under the old text and the new, graded blind.

It goes in rounds of two answers and one call that grades both, and stops once the verdict is settled.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from tracker.apply.model.cases import Case
from tracker.apply.model.requests import labelled, request
from tracker.lib.redact import redact
from tracker.lib.text import clip, counted, fingerprint, storable
from tracker.llm import Model, ModelError, Request
from tracker.llm.client import key_of
from tracker.llm.schemas import INTEGER, STRING, array, choice, record
from tracker.skillfiles.editing.rules import without_markers
from tracker.skillfiles.parse import parse_skill

# One call for the situation, and three for each round.
FEWEST_CALLS, MOST_CALLS = 4, 7
HELD, BROKE, UNCLEAR, ERROR = "held", "broke", "unclear", "error"
MODEL_FAILED = "The model failed, so nothing was shown:"
_LEAK_WORDS = 6

_SITUATION = record(request=STRING, facts=STRING, expected=STRING)
_ANSWER = record(reply=STRING, commands=array(STRING), edits=array(STRING))
_GRADES = record(grades=array(record(answer=INTEGER, reason=STRING, grade=choice(HELD, BROKE, UNCLEAR))))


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
    # Every answer came from the store of earlier replies.
    is_reused: bool = False

    def evidence(self) -> dict[str, Any]:
        trials = {"old": [asdict(trial) for trial in self.old], "new": [asdict(trial) for trial in self.new]}
        graded = self.new and all(trial.grade != ERROR for trial in self.new)
        return {**(asdict(self.situation) if self.situation else {}), **trials, **({} if graded else {"erred": True})}


def prove_change(model: Model, name: str, old: str, new: str, case: Case, *, is_closed: bool = False) -> Replay:
    """Passes only if the old text fails both times and the new one holds both times.

    One mistake under the new text fails it, but it takes two to speak against an issue that `is_closed`.
    """

    def run(situation: Situation) -> Replay:
        texts = _loaded(name, old), _loaded(name, new)
        if case.failed_to_fire and _only_description_differs(old, new):
            situation = Situation(situation.scene, f"The agent loads the skill {name} before it goes on.")
            texts = _listed(name, old), _listed(name, new)
        rounds = _Rounds(model, situation, *texts)
        rounds.play(old=1, new=1)
        if _all(rounds.old, BROKE) and _all(rounds.new, HELD):
            rounds.play(old=1, new=1)
        elif is_closed and _all(rounds.new, BROKE):
            rounds.play(new=2)
        verdict = _verdict(rounds.old, rounds.new, mistakes_to_fail=2 if is_closed else 1)
        return Replay(*verdict, situation, rounds.old, rounds.new, rounds.is_reused)

    return _in_situation(model, case, run)


def check_still_holds(model: Model, name: str, old: str | None, new: str, case: Case) -> Replay:
    """For a closed issue: fails if the new text breaks it both times and the old one, where given, neither time."""

    def run(situation: Situation) -> Replay:
        rounds = _Rounds(model, situation, _loaded(name, old or ""), _loaded(name, new))
        rounds.play(new=2)
        before, after = rounds.old, rounds.new
        if _all(after, BROKE) and old is not None:
            rounds.play(old=2)
        if _all(after, BROKE) and _all(before, HELD):
            verdict, reason = "failed", f"It no longer holds: it broke {_of(after, BROKE)}."
        elif _all(after, HELD):
            verdict, reason = "passed", f"It still holds, {_of(after, HELD)}."
        else:
            earlier = f", and {_of(before, HELD)} before the change" if before else ""
            verdict, reason = "inconclusive", _error(before + after) or f"It held {_of(after, HELD)}{earlier}."
        return Replay(verdict, reason, situation, before, after, rounds.is_reused)

    return _in_situation(model, case, run)


@dataclass
class _Rounds:
    model: Model
    situation: Situation
    old_skill: dict[str, str]
    new_skill: dict[str, str]
    old: list[Trial] = field(default_factory=list)
    new: list[Trial] = field(default_factory=list)
    is_reused: bool = True

    def play(self, *, old: int = 0, new: int = 0) -> None:
        """Have so many more answers given under each text, and graded together."""
        asked = [*self._requests(self.old_skill, self.old, old), *self._requests(self.new_skill, self.new, new)]
        self.is_reused = self.is_reused and all(self.model.store.recall(key_of(each)) for each in asked)
        trials = _graded(self.model, self.situation, [_answered(reply) for reply in self.model.ask_all(asked)])
        self.old += trials[:old]
        self.new += trials[old:]

    def _requests(self, skill: dict[str, str], done: list[Trial], more: int) -> list[Request]:
        # The run number makes each trial a request of its own, which no cache or recording can merge with another.
        runs = range(len(done) + 1, len(done) + more + 1)
        return [request("replay", _ANSWER, skill=skill, situation=self.situation.scene, run=run) for run in runs]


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


def _answered(reply: dict[str, Any] | ModelError) -> Trial:
    if isinstance(reply, ModelError):
        return Trial(reason=str(reply))
    steps = [*(("Runs", command) for command in reply["commands"]), *(("Edits", edit) for edit in reply["edits"])]
    answer = _clean(labelled(*steps, ("Says", reply["reply"].strip())))
    return Trial(answer, reason="" if answer else "its answer was empty.")


def _graded(model: Model, situation: Situation, trials: list[Trial]) -> list[Trial]:
    if not all(trial.answer for trial in trials):
        cause = next(trial.reason for trial in trials if not trial.answer)
        return [replace(trial, reason=cause) for trial in trials]
    # An answer's place comes from its words, so it tells the grader nothing of which text it was given under.
    answers = sorted({trial.answer for trial in trials}, key=fingerprint)
    numbered = [{"answer": number, "turn": answer} for number, answer in enumerate(answers, 1)]
    asked = request("grade", _GRADES, situation=situation.scene, expected=situation.expected, answers=numbered)

    def grades_each_once(reply: dict[str, Any]) -> bool:
        return sorted(each["answer"] for each in reply["grades"]) == list(range(1, len(answers) + 1))

    try:
        grades = {
            answers[each["answer"] - 1]: each for each in model.ask(replace(asked, usable=grades_each_once))["grades"]
        }
    except ModelError as error:
        return [replace(trial, reason=str(error)) for trial in trials]
    return [Trial(t.answer, grades[t.answer]["grade"], _clean(grades[t.answer]["reason"])) for t in trials]


def _verdict(old: list[Trial], new: list[Trial], *, mistakes_to_fail: int) -> tuple[str, str]:
    if error := _error(old + new):
        return "inconclusive", error
    if _count(new, BROKE) >= mistakes_to_fail:
        return "failed", f"With the change the mistake was still made {_of(new, BROKE)}."
    if not _all(new, HELD):
        return "inconclusive", f"With the change it held only {_of(new, HELD)}."
    if _all(old, BROKE):
        return "passed", f"The old text failed {_of(old, BROKE)}, and the new one held every time."
    if _all(old, HELD):
        return "inconclusive", "Both hold: the old text held too, so a replay cannot show what the change does."
    return "inconclusive", f"The new text held, but the old one failed only {_of(old, BROKE)}."


def _all(trials: list[Trial], grade: str) -> bool:
    return _count(trials, grade) == len(trials)


def _error(trials: list[Trial]) -> str:
    return next((f"{MODEL_FAILED} {t.reason}" for t in trials if t.grade == ERROR), "")


def _count(trials: list[Trial], grade: str) -> int:
    return sum(trial.grade == grade for trial in trials)


def _of(trials: list[Trial], grade: str) -> str:
    return f"{_count(trials, grade)} of {counted(len(trials), 'time')}"


def _clean(text: str) -> str:
    return clip(redact(storable(text.strip())), 8000)
