"""Tells which messages are stored already: from an earlier run, a fork, another machine or another format."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from tracker.capture.rows import Rows
from tracker.lib.batches import matching
from tracker.lib.text import one_line
from tracker.models import Forgotten, Message
from tracker.transcripts.types import RENDERINGS

# A message, and the reply that it answers.
Exchange = tuple[str, str]
# Characters of replies that two different chats will not have in common.
_BEYOND_CHANCE = 100


def _exchange(echo: str, context: dict[str, Any]) -> Exchange:
    return echo, one_line(context.get("prev_assistant", ""))


def _is_one_chat(some: set[Exchange], others: set[Exchange]) -> bool:
    """It may have grown, lost its start or been corrected."""
    return some <= others or others <= some or sum(len(reply) for _, reply in some & others) >= _BEYOND_CHANCE


class _Origin(NamedTuple):
    format: str
    native_id: str
    occasion: str


class Copies:
    """What is known about one batch's messages, fetched in a few queries and added to as the batch is stored."""

    def __init__(self, batch: list[Rows]) -> None:
        messages = [message for rows in batch for message in rows.messages]
        keys, echoes = {message.key for message in messages}, {message.echo for message in messages} - {""}
        self._occasions = dict(matching(Message.objects.values_list("key", "conversation__occasion"), "key", keys))
        conversations = {rows.conversation.key for rows in batch}
        self.forgotten = set(matching(Forgotten.objects.values_list("key", flat=True), "key", keys | conversations))
        self._echoes: dict[str, set[_Origin]] = defaultdict(set)
        stored = Message.objects.values_list(
            "echo", "source__format", "conversation__native_id", "conversation__occasion"
        )
        for echo, *origin in matching(stored, "echo", echoes):
            self._echoes[echo].add(_Origin(*origin))
        # The exchanges of each pasted chat that shares words with one of this batch.
        self._pasted: dict[str, set[Exchange]] = defaultdict(set)
        heard = (self._echoes[message.echo] for rows in batch if rows.anonymous for message in rows.messages)
        occasions = {origin.occasion for origins in heard for origin in origins if origin.format in RENDERINGS}
        said = Message.objects.human().values_list("conversation__occasion", "echo", "context")
        for occasion, echo, context in matching(said, "conversation__occasion", occasions):
            self._pasted[occasion].add(_exchange(echo, context))

    def take_new(self, rows: Rows) -> list[Message]:
        """The messages met for the first time. A conversation that repeats another's takes its occasion."""
        conversation, twin = rows.conversation, self._twin_in_another_format(rows)
        shared = next((self._occasions[each.key] for each in rows.messages if each.key in self._occasions), None)
        exchanges = {_exchange(each.echo, each.context) for each in rows.messages if each.echo and rows.anonymous}
        earlier = self._saved_before(exchanges)
        shared, known = shared or earlier, set(self._pasted.get(earlier or "", ()))
        if conversation.pk is None:
            conversation.occasion = shared or (twin.occasion if twin else conversation.occasion)
        origin = _Origin(rows.source.format, conversation.native_id, conversation.occasion)
        if exchanges:
            self._pasted[conversation.occasion] |= exchanges
        new = []
        for message in (each for each in rows.messages if not known or _exchange(each.echo, each.context) not in known):
            if message.key in self._occasions or message.key in self.forgotten or twin in self._echoes[message.echo]:
                continue
            self._occasions[message.key] = conversation.occasion
            if message.echo:
                self._echoes[message.echo].add(origin)
            new.append(message)
        return new

    def _saved_before(self, exchanges: set[Exchange]) -> str | None:
        """The occasion of a pasted chat that is this one, saved at another time."""
        same = (occasion for occasion, known in self._pasted.items() if _is_one_chat(exchanges, known))
        return next(same, None) if exchanges else None

    def _twin_in_another_format(self, rows: Rows) -> _Origin | None:
        echoes = {message.echo for message in rows.messages} - {""}
        heard = Counter(
            origin for echo in echoes for origin in self._echoes[echo] if origin.format != rows.source.format
        )
        for origin, times in heard.most_common():
            rendered = origin.format in RENDERINGS or rows.source.format in RENDERINGS
            if origin.native_id == rows.conversation.native_id or (rendered and times >= min(2, len(echoes))):
                return origin
        return None
