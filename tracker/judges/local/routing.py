"""Choosing the skill that a correction belongs to, or none."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tracker.judges.local.gist import gist
from tracker.judges.local.library import Library, library_of
from tracker.judges.local.shortlist import shortlist
from tracker.judges.types import Case
from tracker.lib.text import clip_start, one_line
from tracker.wording import weights
from tracker.wording.activities import activities_in
from tracker.wording.keys import without_opening
from tracker.wording.language import is_english
from tracker.wording.sketches import sketch

# Only the best few skills are weighed passage by passage.
SHORTLIST = 8
# In log-odds. A well-described skill that narrowly loses to "none" is still proposed, with its low confidence.
BENEFIT_OF_DOUBT = 0.6
# The least that the message itself must share with a skill, in meaning and words together.
ABOUT_IT = 0.22
_CONTEXT_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Route:
    skill: str | None
    # The probability of this answer among all the skills and none.
    confidence: float = 1.0


def route(case: Case, folder: Path = weights.SHIPPED) -> Route:
    library = library_of(shortlist(case))
    if library is None:
        return Route(None)
    routed = _route(case, library, folder)
    if any(card.name == routed.skill and card.kind == "subagent" for card in case.skills):
        # The person talks to the main agent, which never reads a subagent's file.
        named = routed.skill and routed.skill.partition("@")[0].casefold() in case.text.casefold()
        alone = replace(case, prev_user="", prev_assistant="", loaded=())
        if not (named or routed.skill in case.loaded[-1:]) or _route(alone, library, folder).skill != routed.skill:
            return Route(None)
    return routed


def _route(case: Case, library: Library, folder: Path) -> Route:
    meaning = is_english(case.text)
    names, rows = candidates(case, library, meaning)
    fitted = weights.load("routing", folder)[variant(case, meaning)]
    # "None" comes first with a score of zero: a skill has to beat it.
    scores = np.array([0.0, *np.sum([fitted[feature] * values for feature, values in rows.items()], axis=0)])
    doubted = scores + np.array([0.0, *(BENEFIT_OF_DOUBT * (1 - rows["brevity"]) * bool(case.prev_assistant))])
    if meaning:
        # Being in use, or being what the conversation is about, does not make a skill this rule's home.
        doubted[1:][rows["message_like_passage"] + rows["covers_message"] < ABOUT_IT] = -np.inf
    best = int(doubted.argmax())
    confidence = float(np.exp(scores[best] - np.logaddexp.reduce(scores)))
    return Route([None, *names][best], confidence)


def variant(case: Case, meaning: bool) -> str:
    """Which set of weights fits what is known."""
    return f"{'meaning' if meaning else 'words'}-{'context' if case.prev_user or case.prev_assistant else 'bare'}"


def candidates(case: Case, library: Library, meaning: bool) -> tuple[list[str], dict[str, np.ndarray]]:
    """The skills worth weighing, and their features. More of any feature is more reason to pick the skill."""
    message = without_opening(gist(case.text))
    request = gist(case.prev_user)[:_CONTEXT_LENGTH]
    exchange = one_line(f"{request} {clip_start(case.prev_assistant, _CONTEXT_LENGTH)} {message}")
    features = _from_words(case, library, message, request, exchange)
    if not meaning:
        return library.names, features
    said, discussed = sketch([message, exchange])
    features["exchange_like_summary"] = library.summaries @ discussed
    rough = features["exchange_like_summary"] + features["covers_exchange"] + 0.3 * features["loaded"]
    best = np.argsort(-(rough + 0.2 * features["activity_in_scope"]), kind="stable")[:SHORTLIST]
    profiles = [library.profiles[index] for index in best]
    features = {feature: values[best] for feature, values in features.items()} | {
        "message_like_skill": np.array([profile.centre @ said for profile in profiles]),
        "message_like_passage": np.array([(profile.passages @ said).max() for profile in profiles]),
        "exchange_like_skill": np.array([profile.centre @ discussed for profile in profiles]),
    }
    # Being loaded must not carry a skill that has nothing to do with the message.
    features["related_at_all"] = np.minimum(features["exchange_like_skill"], 0.25)
    return [library.names[index] for index in best], features


def _from_words(case: Case, library: Library, message: str, request: str, exchange: str) -> dict[str, np.ndarray]:
    named = activities_in(message)[:2]
    everywhere = np.ones(len(library.names))
    recency = {name: 1 / age for age, name in zip(range(len(case.loaded), 0, -1), case.loaded, strict=True)}
    return {
        "bias": everywhere,
        # Among many skills, one will look fitting by chance.
        "few_skills": everywhere * -math.log(min(max(len(library.names), 3), 100)) / 3,
        # A long skill shares words with anything, so the same overlap says more about a short one.
        "brevity": library.brevity,
        "loaded": np.array([name in recency for name in library.names], dtype=float),
        "loaded_lately": np.array([recency.get(name, 0.0) for name in library.names]),
        "no_known_activity": everywhere * (not named),
        "activity_in_scope": library.in_scope(f"{named[0].name}: {named[0].scenario}" if named else ""),
        "same_activity": np.array([profile.activity in named for profile in library.profiles], dtype=float),
        "request_in_scope": library.in_scope(request),
        "covers_message": library.covers_words(message),
        "covers_exchange": library.covers_words(exchange),
        "covers_phrases": library.covers_phrases(exchange),
    }
