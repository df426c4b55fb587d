"""A task that a person keeps asking for, drafted as a command or a skill in their own words."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from django.db import transaction

from tracker.apply import drafts, rendering, targets
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line, storable
from tracker.models import Project, Proposal, ProposalItem, Skill
from tracker.projects import project_roots
from tracker.skillfiles import layout
from tracker.skillfiles.editing.edits import Edit, Kind, made_inert
from tracker.skillfiles.editing.quoting import inline
from tracker.skills import find_skill, plan_skill
from tracker.wording.tokens import stems

_ASKING = re.compile(
    r"^(?:(?:ok(?:ay)?|now|so|and|then|great|good|yes|hey|please|kindly|let['’]?s|go ahead and"
    r"|(?:can|could|would|will) (?:you|we)|I (?:want|need|would like) you to)\b[\s,.!]*)+",
    re.IGNORECASE,
)
_NAME_WORDS = 4
_MOST_VARIANTS = 4


def name_for(title: str) -> str:
    """A free name, made of the first telling words."""
    telling = [word for word in re.findall(r"[^\W_]+", _as_order(title).lower()) if stems(word)]
    name = "-".join(list(dict.fromkeys(telling))[:_NAME_WORDS])[:60].strip("-") or "request"
    return next(each for each in (name, *(f"{name}-{n}" for n in range(2, 100))) if not find_skill(each))


@transaction.atomic
def draft_request(
    name: str,
    wordings: Sequence[str],
    *,
    project: Project | None,
    actor: str,
    title: str = "",
    kind: Literal["command", "skill"] = "command",
) -> Proposal:
    """Plans it and drafts its file. `title` leads it, else the first of `wordings`. Only a GO writes it."""
    said = [text for text in (redact(storable(wording)).strip() for wording in wordings) if text]
    if not said:
        raise BadInput("A command needs the words that it stands for.")
    if title.strip():
        said.insert(0, redact(storable(title)).strip())
    purpose = clip(inline(_as_order(said[0])), 200).rstrip(".")
    if kind == Skill.Kind.SKILL:
        purpose = f"Use when asked to {purpose[:1].lower()}{purpose[1:]}"
    skill = plan_skill(name.strip().removeprefix("/"), purpose + ".", project=project)
    skill.kind = kind
    skill.save(update_fields=["kind"])
    proposal = targets.blank_proposal(skill, _place(skill, project))
    if kind == Skill.Kind.COMMAND:
        description = json.dumps(purpose.replace("---", "—") + ".", ensure_ascii=False)
        proposal.before = f"---\ndescription: {description}\n---\n"
    proposal.origin = "request"
    edit = made_inert(Edit(Kind.APPEND, _body(said)))
    items = [ProposalItem(edits=[asdict(edit)], evidence="You asked for this again and again, in these words.")]
    rendering.render(proposal, items)
    return drafts.store(drafts.Preview(proposal, items), actor=actor)


@transaction.atomic
def withdraw_request(proposal: Proposal) -> None:
    """Take back the draft, and the planned skill if nothing else hangs on it."""
    proposal.refresh_from_db()
    skill = proposal.skill
    if skill.stage != Skill.Stage.PLANNED:
        raise Refusal(f"{skill} is written already. Undo proposal {proposal.pk} first.")
    proposal.delete()
    if not (skill.issues.exists() or skill.proposals.exists()):
        skill.delete()


def _place(skill: Skill, project: Project | None) -> Path:
    relative = ".claude/commands" if skill.kind == Skill.Kind.COMMAND else ".claude/skills"
    root = next(iter(project_roots(project)), None) if project else None
    folder, name = root / relative if root else layout.user_path(relative), targets.folder_name(skill)
    return folder / f"{name}.md" if skill.kind == Skill.Kind.COMMAND else folder / name / "SKILL.md"


def _body(said: list[str]) -> str:
    """The first wording, then the others where they ask for something more."""
    known, variants = set(stems(said[0])), []
    for wording in said[1:]:
        if len(set(stems(wording)) - known) > 1:
            variants.append(f"- {one_line(_as_order(wording))}")
            known.update(stems(wording))
    more = [
        "It has also been put like this. Use what fits the work at hand:",
        "\n".join(variants[:_MOST_VARIANTS]),
    ]
    return "\n\n".join([_as_order(said[0]), *(more if variants else [])])


def _as_order(wording: str) -> str:
    """`can you open a PR?` gives `Open a PR.`"""
    text = _ASKING.sub("", wording).strip() or wording
    text = re.sub(r"(?:,? please)?\?$", ".", text) if text != wording else text
    return text[:1].upper() + text[1:] if text.split()[:1] and text.split()[0].isalpha() else text
