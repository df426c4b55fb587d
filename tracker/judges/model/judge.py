"""The calls that judge messages: read them in batches, look up what was found, compare it with known rules."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from tracker.judges.model.batches import BatchQueue, batches_of, chunks_of
from tracker.judges.model.matching import RULES_PER_CALL, Comparison, plain_matches
from tracker.judges.model.requests import by_id, judge_request, shown
from tracker.judges.model.verdicts import verdict_from
from tracker.judges.model.written import lookup_for, settle, written_request
from tracker.judges.types import Case, Judgement, Match, Rule
from tracker.lib.text import fingerprint
from tracker.llm.client import PARALLEL_CALLS
from tracker.llm.types import BadReply, BudgetSpent, Model, ModelError

LOOKUPS_PER_CALL = 10
INCOMPLETE = "its reply left some questions unanswered"
# Kept in place of an answer, so that this message spoils no later batch.
FAILS_ALONE = {"fails_alone": True}

Answers = dict[int, dict[str, Any]]


class ModelJudge:
    """One run's judge. `failed` says that a call went wrong, which a spent budget does not."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.name = model.name
        self.problems: list[str] = []
        self.failed = False

    def judge(self, cases: Sequence[Case]) -> Iterator[tuple[int, Judgement]]:
        kept = [self.model.store.recall(_key(case)) for case in cases]
        # What an earlier run paid for comes first, so that a small budget still finishes something.
        yield from self._finish(cases, {index: each for index, each in enumerate(kept) if each and each != FAILS_ALONE})
        batches = batches_of(cases, [index for index, each in enumerate(kept) if each is None])
        batches += [[index] for index, each in enumerate(kept) if each == FAILS_ALONE]
        lasting: Answers = {}
        for answers in self._read(cases, batches):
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
        error: ModelError = BadReply(INCOMPLETE)
        # Smaller calls pick up the rules that the first replies left out.
        for per_call in (RULES_PER_CALL, RULES_PER_CALL // 3):
            asked = [position for position in wanted if position not in matches]
            comparisons = [Comparison(rules, chunk) for chunk in chunks_of(asked, per_call)]
            replies = self.model.ask_all([comparison.request() for comparison in comparisons])
            for comparison, reply in zip(comparisons, replies, strict=True):
                if isinstance(reply, ModelError):
                    error = reply
                else:
                    matches |= comparison.matches(reply)
            if not isinstance(error, BadReply):
                break
        if any(position not in matches for position in wanted):
            self._report(error)
            return None
        return [matches[position] for position in wanted]

    def _read(self, cases: Sequence[Case], batches: list[list[int]]) -> Iterator[Answers]:
        """The model's answers, a batch at a time. A batch that fails is halved until the cause stands alone."""
        queue = BatchQueue(batches)
        while wave := queue.take(PARALLEL_CALLS):
            replies = self.model.ask_all([judge_request([cases[index] for index in batch]) for batch in wave])
            for batch, reply in zip(wave, replies, strict=True):
                if isinstance(reply, ModelError):
                    queue.failed(batch, reply)
                else:
                    queue.succeeded()
                    yield self._answers(batch, reply)
        for batch, error in queue.failures:
            self._report(error)
            if len(batch) == 1 and isinstance(error, BadReply):
                self.model.store.keep(_key(cases[batch[0]]), FAILS_ALONE)

    def _answers(self, batch: list[int], reply: dict[str, Any]) -> Answers:
        answers = by_id(reply["messages"], range(1, len(batch) + 1))
        if len(answers) < len(batch):
            self._report(BadReply(INCOMPLETE))
        return {index: answers[number] for number, index in enumerate(batch, 1) if number in answers}

    def _finish(self, cases: Sequence[Case], answers: Answers) -> Iterator[tuple[int, Judgement]]:
        """Verdicts whose findings have been looked up in the files that should have prevented them."""
        verdicts = {index: verdict_from(answers[index], cases[index]) for index in sorted(answers)}
        lookups = [(index, lookup_for(cases[index], each)) for index in verdicts for each in verdicts[index].findings]
        for _, lookup in lookups:
            if not lookup.lines:
                lookup.settle(None)
        asked = sorted((pair for pair in lookups if pair[1].lines), key=lambda pair: pair[1].files)
        chunks = chunks_of(asked, LOOKUPS_PER_CALL)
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


def _key(case: Case) -> str:
    return fingerprint("message", json.dumps(shown(case)), *sorted(card.name for card in case.skills))
