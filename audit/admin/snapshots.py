"""Results that take a pass over every issue. A large tracker's are worked out on request, not at each visit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import Max
from django.utils import timezone

from tracker.models import Issue

LARGE = 5_000


@dataclass(frozen=True)
class Snapshot:
    name: str
    # Gives the page's context.
    compute: Callable[[], dict[str, Any]]

    def context(self) -> dict[str, Any]:
        """For a large tracker, `taken_at` tells its age, and is missing until it has been asked for."""
        return {"on_request": True, **cache.get(self.name, {})} if _is_large() else self.compute()

    def refresh(self) -> None:
        if _is_large():
            cache.set(self.name, {**self.compute(), "taken_at": timezone.now()}, timeout=None)


def _is_large() -> bool:
    return (Issue.objects.aggregate(newest=Max("pk"))["newest"] or 0) >= LARGE
