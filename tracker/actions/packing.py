"""Actions as bytes, in two parts: the log, which a team may share, and the text of files, which stays local.

A row is an action's attributes in the order of `Action.__slots__`, so a new attribute must come last.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec
import zstandard

from tracker.actions.action import Action
from tracker.lib.text import storable

_ROW = attrgetter(*Action.__slots__)
_COMMAND, _TEXT, _WORDS, _CUT = (Action.__slots__.index(name) for name in ("command", "text", "words", "cut"))
_PROSE = [Action.__slots__.index(name) for name in ("command", "text", "words", "via", "path", "files", "reason")]
_decode = msgspec.msgpack.Decoder().decode
# The decoder builds these itself, several times faster than `Action.__init__` can.
_StoredAction = msgspec.defstruct(
    "Action",
    [(name, tuple if name in ("via", "files") else Any, None) for name in Action.__slots__],
    namespace={"id": Action.id, "shown": Action.shown, "__repr__": Action.__repr__},
    array_like=True,
    eq=False,
    gc=False,
)
_decode_actions = msgspec.msgpack.Decoder(list[_StoredAction]).decode  # type: ignore[valid-type]


class DamagedLog(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Packed:
    """Actions, as they are stored."""

    log: bytes = b""
    texts: bytes = b""
    count: int = 0
    stopped: int = 0
    subagent: str = ""
    hooks: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, actions: list[Action], subagent: str = "", hooks: dict[str, int] | None = None) -> "Packed":
        stopped = sum(action.refused_by in ("hook", "rule") and not action.part for action in actions)
        return cls(*pack(actions), len(actions), stopped, subagent, hooks or {})

    def actions(self) -> list[Action]:
        return unpack(self.log, self.texts) if self.count else []


def _compressed(value: Any) -> bytes:
    try:
        encoded = msgspec.msgpack.encode(value)
    except UnicodeEncodeError:
        encoded = msgspec.msgpack.encode(_changed(value, storable))
    return zstandard.compress(encoded, 3)


def _read(packed: bytes, decode: Callable[[bytes], Any] = _decode) -> Any:
    try:
        return decode(zstandard.decompress(packed))
    except (zstandard.ZstdError, msgspec.MsgspecError) as error:
        raise DamagedLog(error) from error


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _changed(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_changed(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def pack(actions: Iterable[Action]) -> tuple[bytes, bytes]:
    """The log, and the texts that it leaves out; those are empty if there are none."""
    rows: list[list[Any]] = []
    texts: dict[int, list[Any]] = {}
    for _, group in groupby(actions, attrgetter("call")):
        call = list(group)
        written = [action.text for action in call if action.text and action.kind in ("write", "end")]
        for action in call:
            row = list(_ROW(action))
            # A call's command is stored once.
            row[_COMMAND] = action.command if action is call[0] else None
            if written:
                texts[len(rows)] = [row[_COMMAND], action.text, action.words, action.cut]
                _leave_out(written, action, row)
            rows.append(row)
    return _compressed(rows), _compressed(texts) if texts else b""


def _leave_out(written: Sequence[str], action: Action, row: list[Any]) -> None:
    if action.kind != "run":
        row[_TEXT] = None if action.text else action.text
        return
    if action.words[:1] in (["echo"], ["printf"], ["apply_patch"]):
        written = [*written, action.text or ""]
        row[_WORDS] = action.words[:1]
    for text in written:
        row[_TEXT] = row[_TEXT].replace(text.rstrip("\n") or text, "…")
    row[_CUT] = action.cut or row[_TEXT] != action.text
    # It is rebuilt from its parts when it is read.
    row[_COMMAND] = None


def unpack(log: bytes, texts: bytes = b"") -> list[Action]:
    actions: list[Action] = _read(log, _decode_actions)
    for number, kept in _read(texts).items() if texts else ():
        action = actions[number]
        action.command, action.text, action.words, action.cut = kept
    call = command = ""
    for number, action in enumerate(actions):
        if action.call != call:
            call, command = action.call, action.command
            if command is None:
                parts = (each for each in actions[number : number + 100] if each.call == call and each.kind == "run")
                command = " ; ".join(each.text or "" for each in parts)
        action.command = command
    return actions


def log_without(log: bytes, erase: Callable[[str], str]) -> bytes | None:
    """The log with words erased, or None if it does not hold them."""
    rows = _read(log)
    erased = [_row_without(row, erase) for row in rows]
    return None if erased == rows else _compressed(erased)


def _row_without(row: list[Any], erase: Callable[[str], str]) -> list[Any]:
    erased = [_changed(value, erase) if place in _PROSE else value for place, value in enumerate(row)]
    erased[_WORDS] = _words_without(erased[_WORDS], erase)
    return erased


def _words_without(words: list[str], erase: Callable[[str], str]) -> list[str]:
    """A phrase can run over several of a command's words."""
    joined = " ".join(words)
    return words if (erased := erase(joined)) == joined else erased.split()


def texts_without(texts: bytes, erase: Callable[[str], str]) -> bytes | None:
    kept = _read(texts)
    erased = _changed(kept, erase)
    for row in erased.values():
        row[2] = _words_without(row[2], erase)
    return None if erased == kept else _compressed(erased)
