"""Puts a conversation's actions together from the rows that each capture added."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from heapq import merge
from operator import attrgetter

from django.db.models import QuerySet

from tracker.actions import Action
from tracker.actions.history import LATE_RESULT
from tracker.actions.packing import DamagedLog, unpack
from tracker.actions.tools import common_name
from tracker.lib.batches import batches, matching
from tracker.models import ActionLog, Conversation, Message, ProjectFolder, SkillUse, ToolLog
from tracker.predicates import Actions
from tracker.transcripts.types import RENDERINGS
from tracker.watches.log import released
from tracker.watches.log import texts as local_texts

BATCH = 200
_SPOKEN = ("typed", "queued", "rejection", "answer", "command")


@dataclass(slots=True)
class Log:
    conversation: Conversation
    # In order, with the person's messages among them, and first what a fork inherited.
    actions: Actions
    # Some of it is missing: as a rule, a subagent's log.
    partial: bool = False
    # False if no action was ever stored, as for a chat with no tools.
    known: bool = True


def log_of(conversation: Conversation, texts: bool = True) -> Log:
    return next(logs_of([conversation], texts))


def logs_of(
    conversations: Iterable[Conversation], texts: bool = True, heard: Container[int] | None = None
) -> Iterator[Log]:
    """Without `texts` it is quicker, and the text written to files is unknown.

    It is also quicker with `heard`: the only conversations in which the person's messages are needed.
    """
    for batch in batches(conversations, BATCH):
        rows = _Rows(batch, texts, heard)
        yield from map(rows.log, batch)


def refusals(conversations: Iterable[Conversation]) -> Iterator[tuple[Conversation, Action]]:
    """The first action of each call that a hook or a deny rule refused, and each end that a hook sent back."""
    for batch in batches(conversations):
        some = set(
            ActionLog.objects.filter(conversation__in=batch, stopped__gt=0).values_list("conversation", flat=True)
        )
        some |= set(ToolLog.objects.filter(conversation__in=batch).values_list("conversation", flat=True))
        for log in logs_of([each for each in batch if each.pk in some], texts=False):
            for action in log.actions:
                if action.refused_by in ("hook", "rule") and not action.part and not action.copied:
                    yield log.conversation, action


def hook_runs(conversations: Iterable[Conversation]) -> Counter[str]:
    """How often each hook ran, by its command, and each hookify rule spoke up, as "hookify:NAME". Claude Code only."""
    runs: Counter[str] = Counter()
    for hooks in matching(ActionLog.objects.values_list("hooks", flat=True), "conversation", conversations):
        runs.update(hooks)
    return runs


def _grouped(rows: QuerySet) -> dict[int, list[tuple]]:  # type: ignore[type-arg]
    groups = defaultdict(list)
    for conversation, *rest in rows:
        groups[conversation].append(tuple(rest))
    return groups


class _Rows:
    """What is stored for some conversations, and for the forks and copies that share an occasion with them."""

    def __init__(self, conversations: list[Conversation], texts: bool, heard: Container[int] | None) -> None:
        self.texts = texts
        self.kin: dict[str, list[Conversation]] = defaultdict(list)
        ids = [each.pk for each in conversations]
        others = Conversation.objects.filter(occasion__in={each.occasion for each in conversations}).exclude(pk__in=ids)
        for each in (*conversations, *others[: 2 * BATCH]):
            self.kin[each.occasion].append(each)
        ids = [each.pk for family in self.kin.values() for each in family]
        logs = ActionLog.objects.filter(conversation__in=ids).order_by("pk")
        self.logs = _grouped(logs.values_list("conversation", "subagent", "packed", "texts"))
        old = ToolLog.objects.filter(conversation__in=ids).order_by("pk")
        self.released = _grouped(old.values_list("conversation", "calls"))
        if heard is not None:
            # A fork's first message shows where its own part begins.
            ids = [each.pk for kin in self.kin.values() for each in kin if len(kin) > 1 or each.pk in heard]
        said = Message.objects.filter(conversation__in=ids, kind__in=_SPOKEN).order_by("line", "pk")
        self.said = _grouped(said.values_list("conversation", "pk", "line", "said_at", "text"))

    def log(self, conversation: Conversation) -> Log:
        kin = [each for each in self.kin[conversation.occasion] if each.pk != conversation.pk]
        if conversation.agent in RENDERINGS and any(
            each.agent not in RENDERINGS and each.pk in self.logs for each in kin
        ):
            return Log(conversation, Actions())
        log = self._own(conversation)
        if began := next((action.at for action in log.actions if action.at), None):
            families = (self._own(each).actions for each in kin if each.agent == conversation.agent)
            inherited = [action for actions in families for action in actions if action.at and action.at < began]
            for action in inherited:
                action.copied = True
            log.actions[:0] = sorted(inherited, key=lambda action: action.at or 0)
        return log

    def _own(self, conversation: Conversation) -> Log:
        by_actor: dict[str, list[Action]] = defaultdict(list)
        damaged = False
        for subagent, packed, name in self.logs.get(conversation.pk, ()):
            try:
                _add(by_actor[subagent], _unpacked(bytes(packed), local_texts.load(name) if self.texts else b""))
            except DamagedLog:
                damaged = True
        actions = by_actor.pop("", [])
        if conversation.pk in self.released:
            actions = self._with_released(conversation, actions)
        known = bool(actions or by_actor)
        delegated = sum(_delegates(action) for action in actions if action.kind == "tool")
        said = [
            Action("said", str(pk), text=text, line=line, at=at.timestamp())
            for pk, line, at, text in self.said.get(conversation.pk, ())
        ]
        actions = sorted(said + actions, key=attrgetter("line"))
        if by_actor:
            actions = _with_subagents(actions, by_actor.values())
        return Log(conversation, Actions(actions), damaged or delegated > len(by_actor), known)

    def _with_released(self, conversation: Conversation, actions: list[Action]) -> list[Action]:
        filled_in = {action.call for action in actions}
        calls = [
            call for (calls,) in self.released[conversation.pk] for call in calls if call.get("id") not in filled_in
        ]
        loads = SkillUse.objects.filter(conversation=conversation).order_by("line").values_list("line", "name")
        roots = ProjectFolder.objects.filter(project=conversation.project_id).values_list("root", flat=True)
        inputs = " ".join(str(call.get("input"))[:300] for call in calls)
        root = max(roots, key=lambda root: (inputs.count(f"{root}/"), len(root)), default="/unknown")
        return released.actions_of(calls, conversation.agent, root, list(loads)) + actions


def _unpacked(log: bytes, texts: bytes) -> list[Action]:
    try:
        return unpack(log, texts)
    except DamagedLog:
        return unpack(log)


def _add(actions: list[Action], later: list[Action]) -> None:
    # Two machines that capture at the same moment can both store a call.
    earlier = {action.call for action in actions}
    actions += [action for action in later if action.kind != LATE_RESULT and action.call not in earlier]
    for action in (action for action in later if action.kind == LATE_RESULT):
        parts = [each for each in actions if each.call == action.call]
        for part in parts if action.result == "refused" or len(parts) == 1 else ():
            part.result, part.refused_by, part.reason = action.result, action.refused_by, action.reason


def _delegates(action: Action) -> bool:
    return action.result in ("ok", "unknown") and common_name(action.tool) == "Agent"


def _with_subagents(actions: list[Action], subagents: Iterable[list[Action]]) -> list[Action]:
    """By time. A subagent works under the skill that its parent had loaded, and on its parent's line."""
    delegated = [[action for action in each if action.kind != "end"] for each in subagents]
    for action in (action for each in delegated for action in each):
        action.subagent = True
    merged = list(merge(actions, *delegated, key=lambda action: action.at or (float("inf") if action.subagent else 0)))
    skill, line = "", 0
    for action in merged:
        if action.subagent:
            action.skill, action.line = action.skill or skill, line
        elif action.kind != "said":
            skill, line = action.skill, action.line
    return merged
