"""`audit run`: from a transcript to a recorded run."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from audit.scores.history import Recorded, record_run
from audit.scores.scoring import Scoring
from audit.scores.uses import Use, read_use
from tracker.capture.cases import Catalogues
from tracker.capture.keys import conversation_key
from tracker.capture.run import skill_folders
from tracker.lib.errors import Refusal
from tracker.models import Project, Skill
from tracker.projects import project_for
from tracker.skills import Catalogue, find_skill, sync_skills
from tracker.transcripts import SkillLoad, Transcript


def named_skill(name: str) -> Skill:
    """Looks at the files too, so that no capture need have run."""
    if skill := find_skill(name):
        return skill
    project = project_for(Path.cwd())
    _sync(project)
    if skill := find_skill(name) or Catalogue(project).resolve(name):
        return skill
    raise Refusal(f"There is no skill named {name}. `tracker skills` lists them, and `tracker add-skill` plans one.")


def find_use(path: Path, skill_name: str = "", number: int | None = None) -> Use:
    catalogues = Catalogues()
    synced: set[Project | None] = set()

    def skill_of(load: SkillLoad, chat: Transcript) -> Skill | None:
        project = project_for(chat.cwd, chat.remote)
        if project not in synced:
            synced.add(project)
            _sync(project)
        return catalogues.of(project).resolve(load.name, load.path, agent=chat.agent)

    return read_use(path, skill_of, choose=(lambda: named_skill(skill_name)) if skill_name else None, number=number)


def run_named(skill: Skill, name: str) -> tuple[str, datetime | None]:
    """The source and time of the run that a name stands for: of its last use, where the name is a transcript's path."""
    with suppress(Refusal, OSError, ValueError):
        if name and Path(name).is_file():
            use = find_use(Path(name), skill.pk)
            return use.source, use.at
    return name, None


def record_use(
    use: Use, path: Path, scores: Sequence[int], *, actor: str, scoring: Scoring | None = None, **fix: Any
) -> Recorded:
    evidence: dict[str, Any] = {"facts": use.facts}
    if scoring:
        evidence |= {"reasons": scoring.reasons, "review": scoring.review, "left_out": scoring.events_left_out}
    return record_run(
        use.skill,
        scores,
        actor=actor,
        source=use.source,
        transcript=str(path.absolute()),
        ran_at=use.at,
        evidence=evidence,
        conversation_key=conversation_key(use.transcript.agent, use.transcript.native_id),
        **fix,
    )


def _sync(project: Project | None) -> None:
    sync_skills(folders=skill_folders(), projects=[project] if project else [])
