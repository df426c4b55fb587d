"""Gives stored messages the skills that their conversation could see."""

import re
from collections import defaultdict
from typing import Any

from tracker.judges.types import Case, Recovery
from tracker.models import Message, Project, SkillUse
from tracker.skills import Catalogue, link_to_versions

_REMEMBER = re.compile(r"\s*remember\s*[:：]\s*\S", re.IGNORECASE)


class Catalogues:
    """One catalogue a project, kept for one run."""

    def __init__(self) -> None:
        self._by_project: dict[int | None, Catalogue] = {}

    def of(self, project: Project | None) -> Catalogue:
        key = project.pk if project else None
        if key not in self._by_project:
            self._by_project[key] = Catalogue(project)
        return self._by_project[key]

    def case_for(self, message: Message) -> Case:
        catalogue = self.of(message.conversation.project).seen_by(message.conversation)
        context: dict[str, Any] = message.context
        skills = (catalogue.resolve(name, agent=message.conversation.agent) for name in context.get("loaded", []))
        resolved = [skill.pk for skill in skills if skill and any(card.name == skill.pk for card in catalogue.cards)]
        return Case(
            text=message.text,
            kind=message.kind,
            prev_user=context.get("prev_user", ""),
            prev_assistant=context.get("prev_assistant", ""),
            prev_tools=tuple(context.get("prev_tools", ())),
            loaded=tuple(dict.fromkeys(reversed(resolved)))[::-1],
            interrupted=context.get("interrupted", False),
            rejected_tool=context.get("rejected_tool", False),
            skills=catalogue.cards,
            stated=bool(_REMEMBER.match(message.text)),
            recovery=Recovery(**context["recovery"]) if "recovery" in context else None,
        )

    def link_uses(self) -> None:
        """Tie each use to its skill and the version of that time. A skill found later gets its earlier uses too."""
        unlinked = SkillUse.objects.filter(skill=None)
        uses = defaultdict(list)
        rows = unlinked.values_list("conversation__project", "name", "path", "pk", "used_at")
        for project, name, path, number, used_at in rows:
            uses[project, name, path].append((number, used_at))
        projects = {project.pk: project for project in Project.objects.all()} if uses else {}
        for (project, name, path), alike in uses.items():
            if skill := self.of(projects.get(project)).resolve(name, path or None):
                link_to_versions(skill, alike)
