"""Tells which messages are stored already: from an earlier run, a fork, another machine or another format."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tracker.capture.rows import Rows
from tracker.lib.batches import matching
from tracker.models import Forgotten, Message
from tracker.transcripts.types import RENDERINGS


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

    def take_new(self, rows: Rows) -> list[Message]:
        """The messages met for the first time. A conversation that repeats another's takes its occasion."""
        conversation, twin = rows.conversation, self._twin_in_another_format(rows)
        shared = next((self._occasions[each.key] for each in rows.messages if each.key in self._occasions), None)
        if conversation.pk is None:
            conversation.occasion = shared or (twin.occasion if twin else conversation.occasion)
        origin = _Origin(rows.source.format, conversation.native_id, conversation.occasion)
        new = []
        for message in rows.messages:
            if message.key in self._occasions or message.key in self.forgotten or twin in self._echoes[message.echo]:
                continue
            self._occasions[message.key] = conversation.occasion
            if message.echo:
                self._echoes[message.echo].add(origin)
            new.append(message)
        return new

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
