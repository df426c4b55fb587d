"""The user's language model: which one is chosen, what it would cost, and what it has used."""

import json
import os
import shutil
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, Sum
from django.utils import timezone

from correctionloop import home
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import fingerprint
from tracker.llm import schemas
from tracker.llm.client import name_of
from tracker.llm.spec import model_from_spec
from tracker.llm.types import Model, ModelError, Request, Usage
from tracker.models.usage import ModelCall, ModelReply

NONE = "none"
MODEL_VARIABLE = "CORRECTIONLOOP_MODEL"
BUDGET_VARIABLE = "CORRECTIONLOOP_BUDGET"
# Replies are only needed until an interrupted run has been finished.
REPLY_LIFETIME = timedelta(days=30)
# About 1,000 bytes of request, its share of a list of 30 skills, the reply and the follow-up calls.
TOKENS_PER_MESSAGE = 430
_AGENTS = {"claude": ("claude-cli", "Claude Code"), "codex": ("codex-cli", "Codex")}


@dataclass(frozen=True, slots=True)
class Offer:
    spec: str
    label: str


def current_spec() -> str:
    """The environment's choice, else the saved one, else "none"."""
    return os.environ.get(MODEL_VARIABLE, "").strip() or str(home.saved("model") or NONE)


def has_chosen() -> bool:
    """Whether the user has answered the offer, if only with "none"."""
    return bool(os.environ.get(MODEL_VARIABLE, "").strip() or home.saved("model"))


def current_model(*, budget: int | None = None, reuse: bool = True, record: bool = True) -> Model | None:
    """The chosen model for one run, or None.

    `budget` is in tokens: None takes the saved one, and 0 is no limit. `reuse=False` makes every call afresh.
    `record=False` leaves the database alone.
    """
    spec = current_spec()
    if spec == NONE:
        return None
    limit = current_budget() if budget is None else parse_budget(budget)
    return model_from_spec(spec, budget=limit or None, store=_DatabaseStore(spec, reuse) if record else None)


def choose_model(spec: str) -> None:
    """Save the choice. Raises BadInput for a setting in no known form."""
    spec = spec.strip()
    if spec != NONE:
        model_from_spec(spec)
    home.save("model", spec)


def check_model() -> None:
    """Make one call with none of the user's text in it. Raises Refusal if no good reply comes."""
    model = current_model(budget=0, reuse=False)
    if model is None:
        raise Refusal("No model is chosen, so there is nothing to check.")
    try:
        model.ask(
            Request("check", "You reply in JSON.", 'Reply with {"ok": true}.', schemas.record(ok=schemas.BOOLEAN))
        )
    except ModelError as error:
        raise Refusal(f"The model failed: {error}") from error


def current_budget() -> int:
    """Tokens for each run; 0 is no limit."""
    if setting := os.environ.get(BUDGET_VARIABLE, "").strip():
        return parse_budget(setting, BUDGET_VARIABLE)
    return parse_budget(home.saved("budget", 0), "The saved budget")


def choose_budget(tokens: int) -> None:
    home.save("budget", parse_budget(tokens) or None)


def parse_budget(setting: object, source: str = "The budget") -> int:
    digits = str(setting).replace(",", "").replace("_", "")
    if not digits.isdecimal():
        raise BadInput(f"{source} must be a whole number of tokens, or 0 for no limit, not {setting!r}.")
    return int(digits)


def offers() -> list[Offer]:
    """The agents on PATH. Nothing is run to find them."""
    return [Offer(*offer) for program, offer in _AGENTS.items() if shutil.which(program)]


def usage_summary(days: int | None = None) -> dict[str, Any]:
    """Totals (calls, failed, input_tokens, output_tokens, tokens, cost, estimated), and the same under `by_task`."""
    calls = ModelCall.objects.all()
    if days is not None:
        calls = calls.filter(at__gte=timezone.now() - timedelta(days=days))
    sums = calls.values("model", "task").annotate(
        count=Count("pk"),
        failures=Count("pk", filter=Q(failed=True)),
        guesses=Count("pk", filter=Q(estimated=True)),
        read=Sum("input_tokens"),
        written=Sum("output_tokens"),
        dollars=Sum("cost"),
    )
    rows = list(sums.order_by("model", "task"))
    by_task = [{"model": row["model"], "task": row["task"], **_totals([row])} for row in rows]
    return {**_totals(rows), "by_task": by_task}


def _totals(rows: list[Any]) -> dict[str, Any]:
    def total(column: str) -> Any:
        return sum(row[column] for row in rows)

    return {
        "calls": total("count"),
        "failed": total("failures"),
        "input_tokens": total("read"),
        "output_tokens": total("written"),
        "tokens": total("read") + total("written"),
        "cost": round(total("dollars"), 4),
        "estimated": bool(total("guesses")),
    }


def forget_replies() -> None:
    """Kept replies quote messages, so they must go whenever a message does."""
    ModelReply.objects.all().delete()


class _DatabaseStore:
    def __init__(self, spec: str, reuse: bool) -> None:
        self.spec = spec
        self.reuse = reuse
        self.pruned = False

    def recall(self, key: str) -> dict[str, Any] | None:
        kept = ModelReply.objects.filter(key=fingerprint(self.spec, key)).first() if self.reuse else None
        return json.loads(kept.reply) if kept else None

    def keep(self, key: str, reply: dict[str, Any]) -> None:
        if not self.reuse:
            return
        if not self.pruned:
            ModelReply.objects.filter(at__lt=timezone.now() - REPLY_LIFETIME).delete()
            self.pruned = True
        ModelReply.objects.update_or_create(key=fingerprint(self.spec, key), defaults={"reply": json.dumps(reply)})

    def count(self, task: str, usage: Usage, *, failed: bool) -> None:
        ModelCall.objects.create(
            model=name_of(self.spec),
            task=task[:50],
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cost=usage.cost,
            estimated=usage.estimated,
            failed=failed,
        )
