"""Batching messages for the model, and carrying on sensibly when a call fails."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from tracker.capture.model.matching import RULES_PER_CALL, Comparison, plain_matches
from tracker.capture.model.requests import by_id, judge_request, shown
from tracker.capture.model.verdicts import verdict_from
from tracker.capture.model.written import lookup_for, settle, written_request
from tracker.capture.types import Case, Match, Rule, Verdict
from tracker.llm.client import PARALLEL_CALLS
from tracker.llm.types import BadReply, BudgetSpent, Model, ModelDown, ModelError
from tracker.text import counted, fingerprint

MESSAGES_PER_CALL = 30
LOOKUPS_PER_CALL = 10

Item = TypeVar("Item")
Answers = dict[int, dict[str, Any]]


class ModelJudge:
    """One run's judge. `failed` says that a call went wrong, which a spent budget does not."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.name = model.name
        self.problems: list[str] = []
        self.failed = False

    def judge(self, cases: Sequence[Case]) -> Iterator[tuple[int, Verdict]]:
        # What an earlier run paid for comes first, so that a small budget still finishes something.
        held = {index: kept for index, case in enumerate(cases) if (kept := self.model.store.recall(_key(case)))}
        yield from self._finish(cases, held)
        lasting: Answers = {}
        for answers in self._read(cases, [index for index in range(len(cases)) if index not in held]):
            for index, answer in answers.items():
                verdict = verdict_from(answer, cases[index])
                if verdict.findings:
                    # Kept by message: the next run's batches differ, and the look-up below may not get done.
                    self.model.store.keep(_key(cases[index]), answer)
                    lasting[index] = answer
                else:
                    yield index, verdict
        yield from self._finish(cases, lasting)

    def match(self, new: Sequence[Rule], known: Sequence[Rule]) -> list[Match] | None:
        rules = [*known, *new]
        wanted = range(len(known), len(rules))
        matches = plain_matches(rules, len(known))
        # A second, smaller call picks up the rules that the first reply left out.
        for per_call in (RULES_PER_CALL, RULES_PER_CALL // 3):
            asked = [position for position in wanted if position not in matches]
            comparisons = [Comparison(rules, chunk) for chunk in _chunks(asked, per_call)]
            replies = self.model.ask_all([comparison.request() for comparison in comparisons])
            errors = [reply for reply in replies if isinstance(reply, ModelError)]
            for comparison, reply in zip(comparisons, replies, strict=True):
                if not isinstance(reply, ModelError):
                    matches |= comparison.matches(reply)
            if errors and not all(isinstance(error, BadReply) for error in errors):
                self._report(errors[0])
                return None
        if unanswered := sum(position not in matches for position in wanted):
            # The same request would fail the same way at every run. A duplicate can be merged; a stuck rule is lost.
            self._report(BadReply(f"{counted(unanswered, 'rule')} could not be checked for duplicates"))
        return [matches.get(position, Match()) for position in wanted]

    def _read(self, cases: Sequence[Case], indexes: list[int]) -> Iterator[Answers]:
        """The model's answers, a batch at a time. A batch that fails is halved until the cause stands alone."""
        queue = deque(_batches(cases, indexes))
        doubtful: list[tuple[list[int], ModelError]] = []
        works = False
        while queue:
            wave = [queue.popleft() for _ in range(min(PARALLEL_CALLS, len(queue)))]
            replies = self.model.ask_all([judge_request([cases[index] for index in batch]) for batch in wave])
            for batch, reply in zip(wave, replies, strict=True):
                if isinstance(reply, BudgetSpent | ModelDown):
                    self._report(reply)
                    queue.clear()
                elif isinstance(reply, ModelError):
                    doubtful.append((batch, reply))
                else:
                    works = True
                    yield self._answers(batch, reply)
            if any(isinstance(reply, BudgetSpent | ModelDown) for reply in replies):
                break
            doubtful = _requeue_halves(doubtful, queue, model_works=works)
        for _, error in doubtful:
            self._report(error)

    def _answers(self, batch: list[int], reply: dict[str, Any]) -> Answers:
        answers = by_id(reply["messages"], range(1, len(batch) + 1))
        if len(answers) < len(batch):
            self._report(BadReply("its reply had no usable answer for some messages"))
        return {index: answers[number] for number, index in enumerate(batch, 1) if number in answers}

    def _finish(self, cases: Sequence[Case], answers: Answers) -> Iterator[tuple[int, Verdict]]:
        """Verdicts whose findings have been looked up in the files that should have prevented them."""
        verdicts = {index: verdict_from(answers[index], cases[index]) for index in sorted(answers)}
        lookups = [(index, lookup_for(cases[index], each)) for index in verdicts for each in verdicts[index].findings]
        for _, lookup in lookups:
            if not lookup.lines:
                lookup.settle(None)
        asked = sorted((pair for pair in lookups if pair[1].lines), key=lambda pair: pair[1].files)
        chunks = _chunks(asked, LOOKUPS_PER_CALL)
        replies = self.model.ask_all([written_request([lookup for _, lookup in chunk]) for chunk in chunks])
        for chunk, reply in zip(chunks, replies, strict=True):
            if not isinstance(reply, ModelError):
                settle([lookup for _, lookup in chunk], reply)
            elif isinstance(reply, BadReply):
                # Asking again would not help, and the finding is good without it.
                self._report(BadReply(f"some rules could not be looked up in their skills ({reply})"))
            else:
                self._report(reply)
                for index, _ in chunk:
                    verdicts.pop(index, None)
        yield from verdicts.items()

    def _report(self, error: ModelError) -> None:
        if isinstance(error, BudgetSpent):
            problem = f"Stopped: {error}. The next capture carries on from here."
        else:
            self.failed = True
            problem = f"The model failed: {str(error).rstrip('.')}."
        if problem not in self.problems and len(self.problems) < 5:
            self.problems.append(problem)


def _requeue_halves(
    failures: list[tuple[list[int], ModelError]], queue: deque[list[int]], *, model_works: bool
) -> list[tuple[list[int], ModelError]]:
    """Returns the failures not worth halving: single messages, and any that may be no fault of the batch."""
    left = []
    for batch, error in failures:
        if len(batch) > 1 and (model_works or type(error) is not ModelError):
            middle = len(batch) // 2
            queue.extendleft([batch[middle:], batch[:middle]])
        else:
            left.append((batch, error))
    return left


def _batches(cases: Sequence[Case], indexes: list[int]) -> list[list[int]]:
    """Messages that see the same skills share a call. The batch with the earliest case goes first."""
    groups: dict[object, list[int]] = {}
    for index in indexes:
        groups.setdefault(cases[index].skills, []).append(index)
    return sorted(batch for group in groups.values() for batch in _chunks(group, MESSAGES_PER_CALL))


def _chunks(items: list[Item], most: int) -> list[list[Item]]:
    """As few as `most` allows, and of even size."""
    count = -(-len(items) // most)
    return [items[len(items) * part // count : len(items) * (part + 1) // count] for part in range(count)]


def _key(case: Case) -> str:
    return fingerprint("message", json.dumps(shown(case)), *sorted(card.name for card in case.skills))
