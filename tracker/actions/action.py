from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SHOWN = 300


class Action:
    """A simple command, a write or deletion of a file, any other tool call, or a turn's end.

    The kind `said` is no action: it carries a person's message, at its place among them.
    None always stands for what the log cannot say.
    """

    # In the order of the arguments, which is also the stored order.
    __slots__ = (  # noqa: RUF023
        "kind", "call", "part", "tool", "command", "text", "words", "via", "path", "branch", "own", "skill", "result",
        "line", "at", "lines", "files", "cut", "refused_by", "reason", "subagent", "copied",
    )  # fmt: skip

    def __init__(
        self,
        kind: str,
        call: str = "",
        part: int = 0,
        tool: str = "",
        command: str = "",
        text: str | None = "",
        words: Sequence[str] = (),
        via: Sequence[str] = (),
        path: str = "",
        branch: str | None = None,
        own: bool | None = True,
        skill: str = "",
        result: str = "unknown",
        line: int = 0,
        at: float | None = None,
        lines: int | None = None,
        files: Sequence[str] = (),
        cut: bool = False,
        refused_by: str = "",
        reason: str = "",
        subagent: bool = False,
        copied: bool = False,
    ) -> None:
        self.kind = kind
        self.call = call
        self.part = part
        self.tool = tool
        # The whole call as typed, of which `text` is this action's share.
        self.command = command
        self.text = text
        self.words = words
        # What stood before the program: assignments, wrappers, and git's own options.
        self.via = via
        # A path that ends in a slash, here or in `files`, stands for files below that folder.
        self.path = path
        self.branch = branch
        # Whether it took place in the conversation's own repository.
        self.own = own
        self.skill = skill
        self.result = result
        self.line = line
        self.at = at
        self.lines = lines
        self.files = files
        # Some of `text` is missing, so `lines` is only the least that the file can have.
        self.cut = cut
        self.refused_by = refused_by
        self.reason = reason
        self.subagent = subagent
        # A fork inherited it from the conversation where it is counted.
        self.copied = copied

    @property
    def id(self) -> str:
        return self.call if self.kind == "said" else f"{self.call}.{self.part}"

    def shown(self) -> str:
        if self.kind == "end":
            return "The agent ended its turn"
        if self.kind in ("write", "delete"):
            length = f" ({self.lines:,}{' or more' if self.cut else ''} lines)" if self.lines and self.lines > 1 else ""
            return f"{self.kind.title()} {self.path}{length}"
        words = " ".join((self.text or self.command)[: 4 * SHOWN].split())
        words = f"{self.tool} {words}".strip() if self.kind == "tool" else words
        return words if len(words) <= SHOWN else words[: SHOWN - 1] + "…"

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id}: {self.shown()}>"
