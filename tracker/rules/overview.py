"""Every file's card, and what each project loads."""

from dataclasses import dataclass

from django.db.models import Q

from tracker.llm import Model
from tracker.models import Project, Skill
from tracker.rules.card import Card, report_cards
from tracker.rules.context import Cost, context_cost, never_used
from tracker.rules.notes import NotedRule, noted_rules

MOST_FILES = 200
MOST_PROJECTS = 50


@dataclass(frozen=True, slots=True)
class Overview:
    # Those that need the most attention first.
    cards: list[Card]
    costs: list[tuple[Project, Cost]]
    unused: list[Skill]
    notes: list[NotedRule]
    # Files past MOST_FILES, which have a card only on their own page.
    left_out: int


def overview(project: Project | None = None, model: Model | None = None) -> Overview:
    """Of the files that people wrote themselves: a plugin's rules are not theirs to mend."""
    own = Skill.objects.filter(Q(project=project) | Q(project=None) if project else Q(), merged_into=None)
    own = own.exclude(scope_kind=Skill.ScopeKind.PLUGIN).exclude(identity="").exclude(project__excluded=True)
    skills = sorted(own.select_related("project"), key=lambda skill: (skill.kind != Skill.Kind.MEMORY, skill.pk))
    cards = report_cards(skills[:MOST_FILES], model)
    recent = Project.objects.filter(merged_into=None, excluded=False).order_by("-pk")[:MOST_PROJECTS]
    projects = [project] if project else sorted(recent, key=lambda each: each.name)
    return Overview(
        sorted(cards, key=lambda card: -sum(card.counts[name] for name in ("broken", "stale", "contradictions"))),
        [(each, cost) for each in projects for cost in context_cost(each)],
        list(never_used(project)),
        [note for each in projects for note in noted_rules(each)],
        max(len(skills) - MOST_FILES, 0),
    )
