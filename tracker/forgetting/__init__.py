"""Removal on request: the one way in which evidence is ever deleted."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tracker.forgetting.selection import Selection

Forgetter = Callable[["Selection"], None]
forgetters: list[Forgetter] = []


def register_forgetter(forget: Forgetter) -> None:
    """`forget` runs first, inside the transaction, to remove what was built on the selection."""
    if forget not in forgetters:
        forgetters.append(forget)
