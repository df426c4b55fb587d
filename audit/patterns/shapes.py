"""Joins the clusters that are cases of one common failure shape, whatever their topics."""

import re
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from audit.patterns.observations import Cluster, Observation
from tracker.lib.text import one_line

# The least similarity between a sentence that has a shape's cue and one of its examples.
NEAR_EXAMPLE = 0.35
# "No silent fallback" and "it won't silently drop them" say that the failure does not happen.
_DENIED = re.compile(r"\b(?:no(?: longer| more)?|(?:won['’]t|will not|cannot|can['’]t)(?: \w+){0,3}) \Z", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?;]) |\n(?=\s*[-*#\n]|\w+: )")


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    shape: str
    preventability: int
    kind: str
    action: str
    cue: str
    examples: list[str]
    # For a hook: what it enforces, as a rule for the agent.
    rule: str = ""

    def sentences_in(self, text: str) -> list[str]:
        sentences = map(one_line, _SENTENCE_END.split(text[:5_000]))
        return [sentence for sentence in sentences if self._is_told_in(sentence)]

    def _is_told_in(self, sentence: str) -> bool:
        cues = re.finditer(self.cue, sentence, re.IGNORECASE)
        return any(not _DENIED.search(sentence, max(cue.start() - 40, 0), cue.start()) for cue in cues)


@cache
def common_shapes() -> list[Shape]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return [Shape(**fields) for fields in tomllib.loads(text)["shape"]]


def join(clusters: list[Cluster]) -> list[Cluster]:
    """A cluster takes the shape that half of its members have."""
    others = []
    by_shape: dict[Shape, list[Observation]] = defaultdict(list)
    for cluster in clusters:
        votes = Counter(filter(None, map(_shape_of, cluster.members)))
        shape = max(votes, key=votes.__getitem__, default=None)
        if shape and 2 * votes[shape] >= len(cluster.members):
            by_shape[shape] += cluster.members
        else:
            others.append(cluster)
    joined = [Cluster(members, shape.name, shape.shape) for shape, members in by_shape.items()]
    for cluster, shape in zip(joined, by_shape, strict=True):
        if len(cluster.projects) > 1:
            cluster.preventability, cluster.action_kind, cluster.action = shape.preventability, shape.kind, shape.action
    return [*joined, *others]


def cue_in(name: str, text: str) -> str:
    """The first sentence of `text` with the cue of the shape of this name."""
    found = (sentence for shape in common_shapes() if shape.name == name for sentence in shape.sentences_in(text))
    return next(found, "").removeprefix("- ").replace("**", "")


def _shape_of(observation: Observation) -> Shape | None:
    from tracker.wording import embedding

    best, nearest = NEAR_EXAMPLE, None
    for shape in common_shapes():
        said = [*shape.sentences_in(observation.title), *shape.sentences_in(observation.gist)]
        vectors = embedding.embed([*said, *shape.examples]) if said else None
        if vectors is not None and (near := float((vectors[: len(said)] @ vectors[len(said) :].T).max())) > best:
            best, nearest = near, shape
    return nearest
