"""Gathering the wordings of one rule."""

from collections.abc import Sequence

import numpy as np

from tracker.capture.local.similarity import TextIndex, similarities
from tracker.capture.wording import conflicts

__all__ = ["group_similar", "similarities"]

SAME_GROUP = 0.45


def group_similar(texts: Sequence[str]) -> list[list[int]]:
    """Every index in exactly one group, the largest group first. Opposites never share one."""
    if len(texts) < 2:
        return [[0]] if texts else []
    index = TextIndex(texts)
    groups: list[list[int]] = []
    for position, text in enumerate(texts):
        row = index.row(position)
        home = max(groups, key=lambda group: np.mean(row[group]), default=None)
        if home and np.mean(row[home]) >= SAME_GROUP and not any(conflicts(text, texts[other]) for other in home):
            home.append(position)
        else:
            groups.append([position])
    return sorted(groups, key=lambda group: -len(group))
