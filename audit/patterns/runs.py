"""One run: cluster, rank, and store the patterns as the continuation of those found before."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db import transaction

from audit.models import Pattern, PatternEvidence, PatternRun
from audit.patterns import drafting, nearness, shapes
from audit.patterns.coverage import Rules, covered_by
from audit.patterns.judging import ModelPass
from audit.patterns.observations import MAX_OBSERVATIONS, Cluster, Observation, gather
from tracker.lib.text import counted
from tracker.llm.types import Model
from tracker.wording import embedding

EMBEDDINGS, WORDS = "embeddings", "words"
Evidence = set[tuple[int | None, int | None]]


@dataclass(frozen=True)
class Found:
    run: PatternRun
    # Newest first: those that belong to no cluster.
    alone: list[Observation]
    failures: list[str]


def find_patterns(model: Model | None) -> Found:
    observations, left_out = gather()
    rules, failures = Rules(), []
    if model and len(observations) > 1:
        model_pass = ModelPass(model, observations, rules)
        clusters, judge = model_pass.clusters(), model.name
        failures, caveats = model_pass.failures, [*model_pass.failures, *model_pass.caveats]
    else:
        clusters = _proposed(observations, rules)
        missing = embedding.unavailable_reason() if len(observations) > 1 else None
        judge, caveats = WORDS if missing else EMBEDDINGS, [missing] if missing else []
    if left_out:
        caveats.append(f"Only the newest {MAX_OBSERVATIONS:,} were compared; {left_out:,} older ones were not.")
    run = PatternRun(
        judge=judge,
        learnings=sum(each.learning is not None for each in observations),
        corrections=sum(len(each.corrections) for each in observations),
        projects=len({each.project for each in observations if each.project}),
        caveats=[*caveats, *_caveats(observations)],
    )
    _store(run, sorted(clusters, key=_rank))
    clustered = {member for cluster in clusters for member in cluster.members}
    return Found(run, [each for each in observations if each not in clustered], failures)


def _proposed(observations: list[Observation], rules: Rules) -> list[Cluster]:
    clusters = [cluster for cluster in shapes.join(nearness.propose(observations)) if cluster.times > 1]
    for cluster in clusters:
        cluster.covered_by = covered_by(cluster, rules.surely_covering(cluster))
        if len(cluster.projects) > 1:
            drafting.draft(cluster)
    return clusters


def _rank(cluster: Cluster) -> tuple[object, ...]:
    return bool(cluster.covered_by), Pattern.Breadth.values.index(cluster.breadth), -cluster.score, cluster.name


def _caveats(observations: list[Observation]) -> list[str]:
    sizes = Counter(each.project for each in observations if each.project)
    caveats = []
    if len(sizes) < 2:
        caveats.append("A pattern needs two repositories. Bring in more with `correctionloop ingest FOLDER`.")
    elif not any(project.product for project in sizes):
        caveats.append(
            "No project names its product, so each counts as its own. See `correctionloop patterns product`."
        )
    for project, size in sizes.most_common(1):
        if len(sizes) > 2 and 2 * size > len(observations):
            caveats.append(f"{project} alone supplies {size / len(observations):.0%} of the material.")
    if undated := sum(each.date is None for each in observations):
        caveats.append(f"{counted(undated, 'learning has', 'learnings have')} no date.")
    if homeless := sum(len(each.corrections) for each in observations if each.project is None):
        caveats.append(f"{counted(homeless, 'correction belongs', 'corrections belong')} to no repository.")
    return caveats


@transaction.atomic
def _store(run: PatternRun, clusters: list[Cluster]) -> None:
    last = PatternRun.objects.order_by("pk").last()
    stored = {pattern.pk: pattern for pattern in Pattern.objects.select_for_update()}
    earlier = {pk for pk, pattern in stored.items() if last and pattern.run_id == last.pk and _counts(pattern)}
    known: dict[int, Evidence] = defaultdict(set)
    for pattern_id, learning, correction in PatternEvidence.objects.values_list("pattern", "learning", "correction"):
        known[pattern_id].add((learning, correction))
    run.earlier = len(earlier)
    run.save()
    for rank, cluster in enumerate(clusters, start=1):
        evidence: Evidence = set().union(*(member.evidence for member in cluster.members))
        pk = _same_as(evidence, known)
        pattern = _save(stored[pk] if pk else Pattern(runs_seen=0), cluster, evidence, run, rank)
        before = known.pop(pk) if pk else set()
        if pk in earlier and pattern.breadth != Pattern.Breadth.ONE:
            run.came_back, run.grew = run.came_back + 1, run.grew + bool(evidence - before)
    run.save()


def _counts(pattern: Pattern) -> bool:
    return pattern.breadth != Pattern.Breadth.ONE and not pattern.covered_by


def _same_as(evidence: Evidence, known: dict[int, Evidence]) -> int | None:
    """Names change from run to run, so a pattern is known by its evidence: most of the smaller set is shared."""
    shared = {pk: len(evidence & own) for pk, own in known.items()}
    same = [pk for pk in known if 2 * shared[pk] > min(len(evidence), len(known[pk]))]
    return max(same, key=shared.__getitem__, default=None)


def _save(pattern: Pattern, cluster: Cluster, evidence: Evidence, run: PatternRun, rank: int) -> Pattern:
    pattern.run, pattern.rank, pattern.runs_seen = run, rank, pattern.runs_seen + 1
    pattern.projects, pattern.preventability = len(cluster.projects), cluster.preventability
    for name in ("breadth", "covered_by", "times", "products", "score"):
        setattr(pattern, name, getattr(cluster, name))
    # What a person accepted stays as they read it.
    if pattern.state != Pattern.State.ACCEPTED:
        pattern.name, pattern.shape, pattern.draft = cluster.name, cluster.shape, cluster.contract
        pattern.action_kind, pattern.action, pattern.skill_id = cluster.action_kind, cluster.action, cluster.skill
    pattern.save()
    pattern.evidence.all().delete()
    PatternEvidence.objects.bulk_create(
        PatternEvidence(pattern=pattern, learning_id=learning, correction_id=correction)
        for learning, correction in sorted(evidence, key=lambda pair: (pair[0] or 0, pair[1] or 0))
    )
    return pattern
