"""Groups corrections that seem to state one rule, across skills and with none. A group is an offer, never a merge."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction

from tracker.lib.batches import matching
from tracker.models import Correction
from tracker.wording import words

# The newest corrections that a new one is compared with, and how many of them get a closer look each.
POOL, SHORTLIST = 3_000, 8
HEARD_AGAIN_BONUS, LARGEST_BONUS = 0.15, 0.45
FIELDS = ("key", "kind", "title", "rule_key", "pattern_key", "group", "occasion", "state", "score", "rank")


def regroup(new_ids: Iterable[int]) -> None:
    """Give new corrections their groups, and move up in the inbox what has been heard more than once."""
    rules = Correction.objects.exclude(reason__in=["one_off", "rejudged", "rejected"]).only(*FIELDS)
    new = list(matching(rules, "pk", set(new_ids)))
    if not new:
        return
    from tracker.wording.grouping import group_similar

    fresh = {correction.pk for correction in new}
    pool = [correction for correction in rules.order_by("-pk")[:POOL] if correction.pk not in fresh]
    rows = sorted([*_shortlist(new, pool), *new], key=lambda correction: correction.pk)
    clusters = []
    # A failed command shares words with a person's rule about the same tool, and nothing else.
    for kind in {row.kind for row in rows}:
        places = [index for index, row in enumerate(rows) if row.kind == kind]
        similar = group_similar([rows[index].title for index in places]) if len(places) > 1 else []
        clusters += [[places[member] for member in cluster] for cluster in similar]
    with transaction.atomic():
        for members in _with_equal_keys(rows, clusters):
            if len(members) > 1 and any(member.pk in fresh for member in members):
                _join(members)


def _shortlist(new: list[Correction], pool: list[Correction]) -> list[Correction]:
    """Embedding the whole pool on every run would be slow; shared rare words pick the few worth it."""
    holders: dict[str, list[int]] = defaultdict(list)
    for index, correction in enumerate(pool):
        for term in _terms(correction):
            holders[term].append(index)
    chosen: set[int] = set()
    for correction in new:
        overlap: dict[int, float] = defaultdict(float)
        for term in _terms(correction):
            for index in holders[term]:
                overlap[index] += 1 / len(holders[term])
        chosen.update(heapq.nlargest(SHORTLIST, overlap, key=overlap.__getitem__))
    return pool if len(pool) <= 5 * SHORTLIST else [pool[index] for index in chosen]


def _terms(correction: Correction) -> set[str]:
    return {*words(correction.title), correction.rule_key, correction.pattern_key} - {""}


def _with_equal_keys(rows: list[Correction], clusters: list[list[int]]) -> list[list[Correction]]:
    labels = list(range(len(rows)))
    by_key: dict[str, list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        for key in {row.rule_key, row.pattern_key} - {""}:
            by_key[key].append(index)
    for cluster in (*clusters, *by_key.values()):
        if len(joined := {labels[index] for index in cluster}) > 1:
            labels = [min(joined) if label in joined else label for label in labels]
    members = defaultdict(list)
    for row, label in zip(rows, labels, strict=True):
        members[label].append(row)
    return list(members.values())


def _join(members: list[Correction]) -> None:
    earlier = Counter(member.group for member in members if member.group)
    group = earlier.most_common(1)[0][0] if earlier else members[0].key
    for member in members:
        if not member.group:
            Correction.objects.filter(pk=member.pk).update(group=group)
    grouped = list(Correction.objects.filter(group=group).only(*FIELDS))
    bonus = min(HEARD_AGAIN_BONUS * (len({member.occasion for member in grouped}) - 1), LARGEST_BONUS)
    for member in grouped:
        if member.state == Correction.State.REVIEW and member.rank < member.score + bonus:
            Correction.objects.filter(pk=member.pk).update(rank=member.score + bonus)
