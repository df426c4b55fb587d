"""Fits the routing weights: a softmax over a library's skills and "none", whose score is zero."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from tracker.judges.local.library import library_of
from tracker.judges.local.routing import candidates, variant
from tracker.judges.types import SkillCard
from tracker.lib.markdown import without_code
from tracker.lib.text import one_line
from tracker.wording.tokens import sentences
from training.libraries import Routed, without_context, without_its_skill
from training.messages import WRITTEN

PENALTY = 0.1
# The bias is free, and of two skills that fit alike the one last loaded must win. No other weight may be negative.
_LOWEST = {"bias": None, "loaded_lately": 0.2}


@dataclass(frozen=True)
class Choice:
    """One routing decision: the candidates' features, and which of them is right (-1 for none)."""

    variant: str
    library: str
    features: dict[str, np.ndarray]
    right: int
    weight: float


def choices(routes: Sequence[Routed]) -> list[Choice]:
    """Each route in the settings that users have: small libraries, short skills, no context, no English."""
    chance = random.Random(0)
    result = []
    for original in routes:
        for routed in _variations(original, chance):
            for seen in (routed, without_context(routed, keep_loaded=chance.random() < 0.3)):
                result += [choice for meaning in (True, False) if (choice := _choice(seen, meaning))]
    return result


def fit_routing(examples: Sequence[Choice]) -> dict[str, dict[str, float]]:
    variants = {choice.variant for choice in examples}
    return {name: _fit([choice for choice in examples if choice.variant == name]) for name in variants}


def _choice(routed: Routed, meaning: bool) -> Choice | None:
    library = library_of(routed.case.skills)
    if library is None:
        return None
    names, features = candidates(routed.case, library, meaning)
    if routed.skill and routed.skill not in names:
        return None
    right = names.index(routed.skill) if routed.skill else -1
    return Choice(variant(routed.case, meaning), routed.library, features, right, routed.weight)


def _variations(routed: Routed, chance: random.Random) -> Iterator[Routed]:
    others = [card.name for card in routed.case.skills if card.name != routed.skill]
    if routed.invent_loads:
        loaded = chance.sample(others, chance.choice((0, 0, 1)))
        if routed.skill and chance.random() < 0.5:
            loaded.insert(chance.choice((0, 1, 1)), routed.skill)
        routed = replace(routed, case=replace(routed.case, loaded=tuple(loaded)))
    kept = {routed.skill, *routed.case.loaded, chance.choice(others)}
    sizes = [routed, _with_skills(routed, [card for card in routed.case.skills if card.name in kept], 0.4)]
    if routed.library != WRITTEN:
        sizes += [_with_skills(each, list(map(_abridged, each.case.skills)), 0.4) for each in sizes]
    for each in sizes:
        yield each
        if each.skill:
            # In a large library a neighbour often does cover the case; in a small one most cases are uncovered.
            share = 0.6 if len(each.case.skills) < 5 else 0.1
            yield replace(without_its_skill(each), weight=each.weight * share)


def _with_skills(routed: Routed, skills: list[SkillCard], share: float) -> Routed:
    return replace(routed, case=replace(routed.case, skills=tuple(skills)), weight=routed.weight * share)


def _abridged(card: SkillCard) -> SkillCard:
    description = next(iter(sentences(card.description)), "")[:160]
    return SkillCard(card.name, description, one_line(without_code(card.body[:2000]))[:300])


def _fit(examples: list[Choice]) -> dict[str, float]:
    names = list(examples[0].features)
    tables = [np.vstack([np.column_stack(list(e.features.values())), np.zeros(len(names))]) for e in examples]
    rows, sizes = np.vstack(tables), np.array([len(table) for table in tables])
    starts = np.cumsum(sizes) - sizes
    right = starts + np.array([example.right for example in examples]) % sizes
    shares = np.array([example.weight for example in examples])
    penalty = np.array([PENALTY * (name != "bias") for name in names])

    def loss_and_gradient(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ fitted
        totals = np.logaddexp.reduceat(scores, starts)
        chances = np.exp(scores - np.repeat(totals, sizes)) * np.repeat(shares, sizes)
        loss = shares @ (totals - scores[right]) + penalty @ fitted**2 / 2
        return loss, chances @ rows - shares @ rows[right] + penalty * fitted

    bounds = [(_LOWEST.get(name, 0.0), None) for name in names]
    best = minimize(loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds)
    return dict(zip(names, best.x.round(3).tolist(), strict=True))
