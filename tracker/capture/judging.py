"""Step two: judge the stored messages, newest first, outside any transaction."""

from collections.abc import Iterator

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet

from correctionloop import home
from tracker.capture.cases import Catalogues
from tracker.capture.report import Progress
from tracker.judges.types import LOCAL, Judge, Judgement, is_model
from tracker.language_model import TOKENS_PER_MESSAGE, current_model
from tracker.lib.batches import batches
from tracker.models import Correction, Message
from tracker.models.inserting import update_all

# Messages held in memory at once: the local judge works ahead through them while earlier ones are filed.
CHUNK = 5_000
# Verdicts saved at once. A model's cost money, so fewer wait.
SAVE_EVERY = {False: 250, True: 10}
DECISIONS_KEPT = 500


def local_judge(*, route_all: bool = False) -> Judge:
    from tracker.judges.local import LocalJudge

    decided = Correction.objects.filter(decided_at__isnull=False, kind="user", message__isnull=False)
    rows = list(decided.order_by("-decided_at").values_list("quote", "state")[:DECISIONS_KEPT])[::-1]
    decisions = [(quote, state != Correction.State.SET_ASIDE) for quote, state in rows]
    return LocalJudge(decisions, route_all=route_all)


def chosen_judge(*, route_all: bool = False, budget: int | None = None, record_usage: bool = True) -> Judge:
    model = current_model(budget=budget, record=record_usage)
    if model is None:
        return local_judge(route_all=route_all)
    from tracker.judges.model import ModelJudge

    return ModelJudge(model)


def own_messages() -> QuerySet[Message]:
    """Each machine judges what it stored: a teammate's text goes only to the model that they chose."""
    return Message.objects.filter(source__machine=home.machine_id())


def waiting_for(*, model: bool) -> QuerySet[Message]:
    """New messages; for a model also those that only the local judge saw and no person has decided."""
    if not model:
        return own_messages().filter(step=Message.Step.PENDING)
    decided = Correction.objects.filter(decided_at__isnull=False, message__isnull=False).values("message")
    return own_messages().filter(Q(step=Message.Step.PENDING) | Q(judge=LOCAL)).exclude(pk__in=decided)


def judge_waiting(judge: Judge, catalogues: Catalogues, progress: Progress) -> Iterator[int]:
    """Yields the number of verdicts each time that some are saved, so that the caller can file them early."""
    waiting = waiting_for(model=is_model(judge))
    ids = list(waiting.order_by("-said_at", "-line", "key").values_list("pk", flat=True))
    done = 0
    for chunk in batches(ids, CHUNK):
        by_id = Message.objects.prefetch_related("conversation__project").in_bulk(chunk)
        messages = [by_id[number] for number in chunk if number in by_id]
        progress("Judging messages", done, len(ids))
        before = done
        verdicts = judge.judge([catalogues.case_for(message) for message in messages])
        for judged in batches(verdicts, SAVE_EVERY[is_model(judge)]):
            _save([(messages[index], verdict) for index, verdict in judged], judge.name)
            done += len(judged)
            progress("Judging messages", done, len(ids))
            yield len(judged)
        if done == before:
            return


@transaction.atomic
def _save(verdicts: list[tuple[Message, Judgement]], judge: str) -> None:
    for message, verdict in verdicts:
        message.step, message.judge, message.gathered = Message.Step.JUDGED, judge[:200], False
        message.score, message.unreadable = float(verdict.score), verdict.unreadable
        message.verdict = msgspec.to_builtins(verdict, enc_hook=float)
    update_all([message for message, _ in verdicts], ("step", "judge", "gathered", "score", "unreadable", "verdict"))


def unjudged_messages() -> int:
    """How many stored messages a language model would be given at the next capture."""
    return waiting_for(model=True).count()


def estimate_tokens() -> int:
    """Roughly what judging those messages would take, input and output together."""
    return unjudged_messages() * TOKENS_PER_MESSAGE
