"""The rules and guards that are in force, so that what they prevent is not proposed again."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

from django.db.models import Q

from audit.checks.wording import rule_lines
from audit.patterns.observations import Cluster, Observation
from tracker.guards import has_guard
from tracker.lib.text import clip
from tracker.models import Issue, Skill, SkillCopy
from tracker.wording import conflicts
from tracker.wording.similarity import similarities, word_vector

MAX_RULES = 15_000
OFFERED = 8
COMPARED = 20
# With no model to ask, a rule has to say nearly the same.
SAME_RULE = 0.7


@dataclass(frozen=True)
class Rule:
    text: str
    where: str
    # None for one that holds in every project.
    project: int | None
    issue: int | None = None
    pattern_key: str = ""


class Rules:
    def __init__(self) -> None:
        self._rules = list(islice(dict.fromkeys([*_of_issues(), *_of_files()]), MAX_RULES))

    def nearest(self, cluster: Cluster) -> list[tuple[Rule, float]]:
        """Those made for its own members count as the same rule."""
        titles = [cluster.name, *(member.title for member in cluster.members[:3])]
        query = word_vector(" ".join(titles))
        issues = {member.issue.pk for member in cluster.members if member.issue}
        keys = {member.pattern_key for member in cluster.members if member.pattern_key}

        def shared(rule: Rule) -> float:
            return sum(weight * query.get(term, 0) for term, weight in word_vector(rule.text).items())

        own = [rule for rule in self._rules if rule.issue in issues or rule.pattern_key in keys]
        others = [rule for rule in nlargest(30, self._rules, key=shared) if rule not in own and shared(rule)]
        rows = [similarities(title, [rule.text for rule in others]) for title in titles]
        scored = sorted(zip(others, map(max, *rows), strict=True), key=lambda pair: -pair[1])
        return [*((rule, 1.0) for rule in own), *scored][:OFFERED]

    def surely_covering(self, cluster: Cluster) -> list[Rule]:
        """None unless they are about most of its members: a rule for one case leaves the shape uncovered."""
        near = self.nearest(cluster)
        rules = [rule for rule, score in near if score >= SAME_RULE and not conflicts(rule.text, cluster.name)]
        if not rules or max(similarities(cluster.name, [rule.text for rule in rules])) >= SAME_RULE:
            return rules
        members = cluster.members[:COMPARED]
        return rules if 2 * sum(_has_rule(member, rules) for member in members) > len(members) else []


def _has_rule(member: Observation, rules: list[Rule]) -> bool:
    if any(member.issue and rule.issue == member.issue.pk for rule in rules):
        return True
    if member.pattern_key and any(rule.pattern_key == member.pattern_key for rule in rules):
        return True
    return max(similarities(member.title, [rule.text for rule in rules])) >= SAME_RULE


def covered_by(cluster: Cluster, rules: list[Rule]) -> str:
    """Empty if two or more of its repositories are beyond the reach of these rules: that is still a pattern."""
    reached = {rule.project for rule in rules}
    beyond = [project.name for project in cluster.projects if None not in reached and project.pk not in reached]
    if not rules or len(beyond) > 1 or (beyond and len(cluster.projects) == 1):
        return ""
    text = f"{rules[0].where}: {clip(rules[0].text, 200)}"
    return f"{text} (it does not reach {beyond[0]})" if beyond else text


def _of_issues() -> Iterator[Rule]:
    rows = (
        Issue.objects.annotate(guarded=has_guard()).exclude(closed_reason__in=Issue.NOT_FIXES).select_related("skill")
    )
    for issue in rows.filter(Q(guarded=True) | Q(saved_at__isnull=False)).order_by("title", "pk"):
        where = f"a {'guard on' if issue.guarded else 'rule in'} {issue.skill_id}"
        yield Rule(issue.title, where, issue.skill.project_id, issue.pk, issue.pattern_key)


def _of_files() -> Iterator[Rule]:
    copies = SkillCopy.objects.filter(missing_since=None, is_worktree=False, version__isnull=False)
    always_loaded = Q(skill__kind__in=(Skill.Kind.MEMORY, Skill.Kind.RULE))
    for some in (copies.filter(always_loaded), copies.exclude(always_loaded)):
        for name, project, text in some.order_by("skill").values_list("skill", "skill__project", "version__text"):
            lines = (line for line in rule_lines(text) if 15 < len(line) < 400)
            yield from (
                Rule(line, f"a rule in {name}", project) for line in lines if not line.startswith("description:")
            )
