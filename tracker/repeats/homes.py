"""Where a card's rule should live."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.models import Conversation, Correction, Quote, Repeat, Skill

if TYPE_CHECKING:
    from tracker.skills import Home

_LOOKED_AT = 50


@dataclass(frozen=True)
class SkillHome:
    """Answers like a memory file's `Home`."""

    name: str
    why: str = "Most of these corrections are about its work."

    def skill(self) -> Skill:
        return Skill.objects.get(pk=self.name)


def home(repeat: Repeat) -> "Home | SkillHome":
    if repeat.skill_id:
        return SkillHome(repeat.skill_id)
    # Most commands import this module, and few need skill files.
    from tracker.skills import home_for, home_of

    project = None if repeat.habit else repeat.project
    if corrections := list(Correction.objects.filter(quotes__repeat=repeat).order_by("-pk")[:_LOOKED_AT]):
        return home_of(corrections, project)
    heard = Conversation.objects.filter(pk__in=Quote.objects.filter(repeat=repeat).values("message__conversation"))
    return home_for(project, conversations=heard.order_by("-pk")[:_LOOKED_AT])
