"""RE2 patterns, which take linear time whoever wrote them."""

from __future__ import annotations

from tracker.actions.native import compiled_part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPECIAL = frozenset("\\.^$*+?()[]{}|")


class Pattern:
    __slots__ = ("_anywhere", "_compiled", "_is_plain", "source")

    def __init__(self, source: str) -> None:
        self.source = source
        self._is_plain = _SPECIAL.isdisjoint(source)
        self._compiled: Any = None
        self._anywhere: Any = None

    def compile(self) -> None:
        """Raises ValueError with RE2's own complaint."""
        if self._is_plain or self._compiled:
            return
        engine = compiled_part("re2", "_re2").RE2
        options = engine.Options()
        options.log_errors, options.never_capture = False, True
        compiled = engine(self.source.encode("utf-8", "replace"), options)
        if not compiled.ok():
            raise ValueError(compiled.error().decode("utf-8", "replace"))
        self._anywhere, self._compiled = engine.Anchor.UNANCHORED, compiled

    def found_in(self, text: str) -> bool:
        if self._is_plain:
            return self.source in text
        self.compile()
        encoded = text.encode("utf-8", "replace")
        return bool(self._compiled.Match(self._anywhere, encoded, 0, len(encoded))[0][0] >= 0)
