"""How often the person's own hooks fired, as far as the logs say."""

from collections import Counter
from collections.abc import Iterable

from correctionloop.live.events import SIGNATURE
from tracker import watches
from tracker.actions import Action
from tracker.lib.text import one_line
from tracker.models import Conversation, Issue, Mark
from tracker.rules.hooks.existing import Call, ExistingHook
from tracker.watches.log import hook_runs, refusals

# Both sides cut a long command line.
_NAME_COMPARED = 150


def times_fired(hooks: list[ExistingHook], conversations: Iterable[Conversation]) -> Counter[ExistingHook]:
    fired: Counter[ExistingHook] = Counter()
    conversations = list(conversations)
    for _, action in refusals(conversations):
        if SIGNATURE not in action.reason and (hook := _refuser(hooks, action)):
            fired[hook] += 1
    runs = {one_line(name)[:_NAME_COMPARED]: count for name, count in hook_runs(conversations).items()}
    for hook in hooks:
        name = f"hookify:{hook.name}" if hook.kind == "hookify" else hook.name
        # A refusal may be noted as a run too.
        fired[hook] = max(fired[hook], runs.get(name[:_NAME_COMPARED], 0))
    return fired


def broken_despite(hook: ExistingHook, issue: Issue) -> int:
    """In how many conversations the rule was broken after the hook's file was last written."""
    if suggestion := watches.suggest(issue):
        marks = watches.record_for(issue, suggestion.predicate).whole.marks
        broken = [(mark.conversation_id, mark.at) for mark in marks if mark.outcome == Mark.Outcome.BROKEN]
    else:
        said = issue.corrections.filter(reminder=False, conversation__isnull=False)
        broken = list(said.values_list("conversation", "said_at"))
    written = hook.path.stat().st_mtime
    return len({conversation for conversation, at in broken if at.timestamp() > written})


def _refuser(hooks: list[ExistingHook], action: Action) -> ExistingHook | None:
    """A refusal often names no hook. It is then that of the one whose pattern meets the call."""
    possible = [hook for hook in hooks if (hook.kind == "rule") == (action.refused_by == "rule")]
    if named := next((hook for hook in possible if f"[{hook.name}]" in action.reason), None):
        return named
    texts = dict.fromkeys([action.command, *(part.strip() for part in action.command.replace("&&", ";").split(";"))])
    calls = [Call(action.tool, text, action.path, action.text or "") for text in texts]
    blocking = [hook for hook in possible if hook.effect == "block"]
    return next((hook for call in calls for hook in blocking if hook.acts_on(call)), None)
