"""Corrections that a person or an agent states outright."""

import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.db import IntegrityError
from django.utils import timezone

from correctionloop import home
from tracker.capture import judging, keys
from tracker.capture.cases import Catalogues
from tracker.capture.run import skill_folders
from tracker.capture.statements import CHOICES, Statement, parse_statements
from tracker.corrections import dedupe
from tracker.corrections.filing import file_sighting, outcome_of
from tracker.corrections.outcome import Outcome
from tracker.corrections.sightings import Sighting, sighting_of
from tracker.judges.titles import draft_finding
from tracker.judges.types import Case, Finding, Judge, is_model
from tracker.lib.errors import Refusal
from tracker.lib.files import write_private
from tracker.lib.redact import safe
from tracker.lib.text import fingerprint
from tracker.models import Conversation, Correction, Issue, Message, Project, Skill
from tracker.projects import project_for
from tracker.repeats.gathering import Gatherer
from tracker.skills import skill_named, sync_skills
from tracker.wording import words

__all__ = ["CHOICES", "Statement", "parse_statements", "record"]

AGENT_LOCK = timedelta(hours=24)


def record(
    statements: Sequence[Statement], *, actor: str, warnings: list[str], source: Path | None = None
) -> list[Outcome]:
    """One outcome a statement, in order. What the user should know besides is added to `warnings`.

    Words that were recorded from the file `source` before are not counted again.
    """
    project = project_for(Path.cwd())
    sync_skills(folders=skill_folders(), projects=[project] if project else [])
    catalogue = Catalogues().of(project)
    skills = [_named_skill(statement, project) for statement in statements]
    cases = [
        Case(safe(statement.text), "stated", stated=True, skills=catalogue.cards, loaded=(skill.pk,) if skill else ())
        for statement, skill in zip(statements, skills, strict=True)
    ]
    judge = judging.chosen_judge()
    findings = _findings(cases, skills, judge)
    visible = frozenset(card.name for card in catalogue.cards)
    with _resumable(statements, source) as run:
        parts = zip(statements, findings, skills, _places(statements, run), strict=True)
        sightings = [_draft(*each, project, visible) for each in parts]
        # A statement is never left waiting for a model that is down.
        if uncompared := dedupe.compare(sightings, judge):
            dedupe.compare(uncompared, judging.local_judge())
        outcomes = [_file(sighting, actor) for sighting in sightings]
    Gatherer().gather(Message.objects.none())
    warnings += dict.fromkeys(judge.problems)
    return outcomes


@contextmanager
def _resumable(statements: Sequence[Statement], source: Path | None) -> Iterator[str]:
    """A name for this run. It stays on disk until the run ends, so the same lines after a kill get the same name."""
    name = fingerprint(home.machine_id(), source) if source else str(uuid.uuid4())
    if len(statements) == 1:
        yield name
        return
    mark = home.private_folder("recording") / fingerprint(*map(repr, statements))
    if not mark.exists():
        write_private(mark, name.encode())
    yield mark.read_text()
    mark.unlink(missing_ok=True)


def _places(statements: Sequence[Statement], run: str) -> Iterator[str]:
    """By each one's words and how often they came before, so that adding or moving a line changes no other."""
    seen: Counter[str] = Counter()
    for statement in statements:
        said = fingerprint(*words(statement.text))
        seen[said] += not statement.task
        yield f"{run} {said} {seen[said]}"


def _named_skill(statement: Statement, project: Project | None) -> Skill | None:
    if not statement.skill:
        return None
    # An agent knows only the plain name, which another project's skill may hold as its key.
    if skill := Catalogues().of(project).resolve(statement.skill) or skill_named(statement.skill, project):
        return skill
    raise Refusal(
        f"There is no skill named {statement.skill}, so nothing was recorded. "
        f"Leave the skill out, or plan it with `correctionloop tracker add-skill {statement.skill}`."
    )


def _findings(cases: list[Case], skills: list[Skill | None], judge: Judge) -> list[Finding]:
    # With the skill given, the local judge has nothing to add to the wording.
    found = {i: draft_finding(cases[i]) for i, skill in enumerate(skills) if skill and not is_model(judge)}
    for asked in (lambda: judge, judging.local_judge):
        if missing := [index for index in range(len(cases)) if index not in found]:
            verdicts = asked().judge([cases[index] for index in missing])
            found |= {missing[index]: verdict.findings[0] for index, verdict in verdicts if verdict.findings}
    return [found.get(index) or draft_finding(case) for index, case in enumerate(cases)]


def _draft(
    statement: Statement,
    finding: Finding,
    skill: Skill | None,
    place: str,
    project: Project | None,
    visible: frozenset[str],
) -> Sighting:
    """`place` stands in for the task of a statement that names none."""
    if skill:
        if finding.skill != skill.pk:
            finding.gap, finding.written_rule = "", ""
        finding.skill, finding.scope = skill.pk, "skill"
    finding.certain, finding.pattern_key = True, statement.key or finding.pattern_key
    is_reality = statement.kind == "reality" or (not statement.kind and statement.type in ("error", "heal"))
    finding.kind = "reality" if is_reality else "user"
    for name in ("title", "cause", "area", "priority"):
        setattr(finding, name, getattr(statement, name) or getattr(finding, name))
    conversation = Conversation.objects.filter(native_id=statement.task[:200]).first() if statement.task else None
    occasion = conversation.occasion if conversation else keys.occasion_key(statement.task or place)
    details = {name: safe(getattr(statement, name)) for name in ("model", "effort", "verification", "rollback")}
    details |= {"entry_type": statement.type, "rule_class": statement.rule_class or Issue.RuleClass.MECHANICAL.value}
    sighting = sighting_of(
        finding,
        own_words=safe(statement.text),
        key=fingerprint("stated", occasion, statement.text, skill, statement.key),
        quote=safe(statement.text),
        owner=home.person(),
        conversation=conversation,
        project=project,
        task=safe(statement.task, 200),
        occasion=occasion,
        agent=safe(statement.agent, 64).lower(),
        judge="stated",
        score=1.0,
        details={
            name: value for name, value in (details | {"files": list(map(safe, statement.files))}).items() if value
        },
    )
    sighting.stated, sighting.pinned, sighting.visible = True, skill is not None, visible
    return sighting


def _file(sighting: Sighting, actor: str) -> Outcome:
    correction = sighting.correction
    stored = Correction.objects.filter(key=correction.key)
    twin = stored.first() or _captured(correction)
    if twin is None:
        echoed = _recent_echo(correction)
        if echoed:
            # Kept as evidence, under the earlier occasion, so that the count stays.
            correction.occasion = echoed.occasion
        try:
            outcome = file_sighting(sighting, actor=correction.agent or actor)
        except IntegrityError:
            if (twin := stored.first()) is None:
                raise
        else:
            outcome.reason = outcome.reason or ("same_agent_within_24_hours" if echoed else None)
            return outcome
    correction.issue = twin.issue
    outcome = outcome_of(twin, "repeat" if twin.issue else twin.state)
    outcome.reason = outcome.reason or "already_recorded"
    return outcome


def _captured(correction: Correction) -> Correction | None:
    """The same words, filed from the same conversation's transcript, where the statement adds no key."""
    twins = Correction.objects.filter(occasion=correction.occasion, rule_key=correction.rule_key)
    filed = twins.filter(message__isnull=False, issue__isnull=False, issue__skill=correction.skill_id)
    if correction.pattern_key:
        filed = filed.filter(pattern_key=correction.pattern_key)
    return filed.order_by("pk").first()


def _recent_echo(correction: Correction) -> Correction | None:
    """The last time that this agent raised this rule's count, if that is less than a day ago."""
    if not correction.agent:
        return None
    same = {"pattern_key": correction.pattern_key} if correction.pattern_key else {"rule_key": correction.rule_key}
    first_of_occasion: dict[str, Correction] = {}
    for earlier in Correction.objects.filter(agent=correction.agent, **same).order_by("created_at"):
        first_of_occasion.setdefault(earlier.occasion, earlier)
    if correction.occasion in first_of_occasion:
        return None
    return next((each for each in first_of_occasion.values() if each.created_at > timezone.now() - AGENT_LOCK), None)
