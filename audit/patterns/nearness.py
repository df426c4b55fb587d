"""Clusters by wording and meaning alone. They are proposals: nearness finds a topic as readily as a shape."""

import re
from collections import defaultdict

import numpy as np

from audit.patterns.observations import Cluster, Observation
from tracker.lib.text import clip
from tracker.wording import conflicts
from tracker.wording.grouping import SAME_GROUP
from tracker.wording.similarity import TextIndex

# Lessons of one repository share its jargon, so they have to be nearer than those of two.
SAME_REPOSITORY = 0.6
READ_CHARACTERS = 400
_TELLING = re.compile(
    r"""\b(?:always|never|not|cannot|must|should|use|avoid|before|instead|without|but|nobody|nothing|fail|br[eo]a?k|bug
    |error|crash|wrong|miss|forg[eo]t|lost|leak|silent|stale|hid|mask|caus|fix|mistake|problem)|n['’]t\b|[\u0400-\u052f]
    |[\u3040-\ud7af]""",
    re.IGNORECASE | re.VERBOSE,
)


def propose(observations: list[Observation]) -> list[Cluster]:
    """Every observation in one cluster, most of them alone. Those that cross repositories are gathered first."""
    if not observations:
        return []
    near = _nearness(observations)
    homes = np.array([each.project.pk if each.project else 0 for each in observations])
    across = (homes[:, None] != homes) & (homes[:, None] > 0) & (homes > 0)
    # Two notes on one tool are near as well, so a note that tells of no failure and no rule has to be nearer.
    telling = np.array([bool(each.corrections or _TELLING.search(_text(each))) for each in observations])
    across &= (telling[:, None] & telling) | (near >= SAME_REPOSITORY)
    free = np.ones(len(observations), dtype=bool)
    groups = _gather(observations, near, near * across, free, SAME_GROUP)
    for pair in [group for group in groups if _is_chance_pair(observations, near, group)]:
        groups.remove(pair)
        free[pair] = True
    groups += _gather(observations, near, near, free, SAME_REPOSITORY)
    groups += [[index] for index in np.flatnonzero(free).tolist()]
    return [_cluster(observations, near, group) for group in groups]


def _is_chance_pair(observations: list[Observation], near: np.ndarray, group: list[int]) -> bool:
    """Among many long notes some two share a topic. With no third, each title has to tell of a failure or a rule."""
    if len(group) != 2 or near[group[0], group[1]] >= SAME_REPOSITORY:
        return False
    return not all(observations[each].corrections or _TELLING.search(observations[each].title) for each in group)


def _text(observation: Observation) -> str:
    return clip(f"{observation.title} {observation.gist}", READ_CHARACTERS)


def _nearness(observations: list[Observation]) -> np.ndarray:
    """By the titles or by the whole, whichever is nearer. One pattern key, or one issue, is as near as can be."""
    titles = TextIndex([each.title for each in observations])
    wholes = TextIndex([_text(each) for each in observations])
    near = np.empty((len(observations),) * 2, dtype=np.float16)
    linked = defaultdict(list)
    for index, each in enumerate(observations):
        near[index] = np.maximum(titles.row(index), wholes.row(index))
        for link in filter(None, (each.pattern_key, each.issue and each.issue.pk)):
            linked[link].append(index)
    for same in linked.values():
        near[np.ix_(same, same)] = 1
    np.fill_diagonal(near, 0)
    return near


def _gather(
    observations: list[Observation], near: np.ndarray, seeds: np.ndarray, free: np.ndarray, least: float
) -> list[list[int]]:
    """Start from the nearest pair, and add whatever is near the whole group, until nothing is."""
    groups = []
    for first in np.argsort(-seeds.max(axis=1), kind="stable").tolist():
        group, pull, open_to = [first], seeds[first].astype(float), free.copy()
        open_to[first] = False
        while free[first] and (pull * open_to).max() >= least:
            best = int((pull * open_to).argmax())
            open_to[best] = False
            if not any(conflicts(observations[best].title, observations[other].title) for other in group[:5]):
                group.append(best)
                pull = near[group].mean(axis=0, dtype=float)
        if len(group) > 1:
            free[group] = False
            groups.append(group)
    return groups


def _cluster(observations: list[Observation], near: np.ndarray, group: list[int]) -> Cluster:
    """Named after its most central member."""
    centrality = near[np.ix_(group, group)].sum(axis=1, dtype=float)
    members = [observations[group[position]] for position in np.argsort(-centrality, kind="stable")]
    first = members[0]
    shape = f"{first.scenario}: {first.title}" if first.scenario else first.gist or first.title
    return Cluster(members, name=clip(first.title, 140), shape=clip(shape, 300))
