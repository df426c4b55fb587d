"""Fits the routing weights: a softmax over a library's skills and "none", whose score is zero."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tracker.capture.local.routing import evidence, profile_of, variant
from training.libraries import Routed, without_context, without_its_skill
from training.messages import WRITTEN

PENALTY = 0.02


def fit_routing(routes: Sequence[Routed]) -> dict[str, list[float]]:
    chance = random.Random(0)
    varied = [pair for routed in routes for pair in _variations(routed, chance)]
    bare = [(without_context(routed, keep_loaded=chance.random() < 0.3), weight) for routed, weight in varied]
    return {
        variant(examples[0][0].case, meaning): _fit(examples, meaning)
        for examples in (varied, bare)
        for meaning in (True, False)
    }


def _variations(routed: Routed, chance: random.Random) -> Iterator[tuple[Routed, float]]:
    """The case with its weight, and again in a library of a few skills, and with its skill taken away."""
    others = [card for card in routed.case.skills if card.name != routed.skill]
    if routed.library == WRITTEN:
        loaded = [card.name for card in chance.sample(others, chance.choice((0, 0, 1)))]
        if routed.skill and chance.random() < 0.5:
            loaded.insert(chance.choice((0, 1, 1)), routed.skill)
        routed = replace(routed, case=replace(routed.case, loaded=tuple(loaded)))
    yield routed, 1.0
    kept = {routed.skill, *routed.case.loaded, chance.choice(others).name}
    small = replace(routed, case=replace(routed.case, skills=tuple(c for c in routed.case.skills if c.name in kept)))
    yield small, 0.5
    if routed.skill:
        yield without_its_skill(routed), 0.15
        yield without_its_skill(small), 0.15


def _fit(examples: list[tuple[Routed, float]], meaning: bool) -> list[float]:
    """Newton's method; the problem is convex and has some twenty weights."""
    tables = []
    for routed, weight in examples:
        rows = evidence(routed.case, [profile_of(card) for card in routed.case.skills], meaning)
        names = [*(card.name for card in routed.case.skills), None]
        tables.append((np.vstack([rows, np.zeros(rows.shape[1])]), names.index(routed.skill), weight))
    fitted = np.zeros(tables[0][0].shape[1])
    for _ in range(25):
        gradient, curvature = PENALTY * fitted, PENALTY * np.eye(len(fitted))
        for rows, right, weight in tables:
            scores = rows @ fitted
            chances = np.exp(scores - np.logaddexp.reduce(scores))
            mean = chances @ rows
            gradient += weight * (mean - rows[right])
            curvature += weight * (rows.T * chances) @ (rows - mean)
        fitted -= 0.5 * np.linalg.solve(curvature, gradient)
    return fitted.round(3).tolist()
