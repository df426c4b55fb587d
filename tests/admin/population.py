"""A database of any size with every kind of row in it, and the address of every admin page."""

import random
from datetime import timedelta
from pathlib import Path

from django.contrib import admin
from django.db.models import Count
from django.urls import URLResolver, reverse
from django.utils import timezone

from tests.factories import make_correction, make_issue, write_skill
from tracker.admin.base import listing, page_url
from tracker.admin.filters import Tabs
from tracker.apply import approval, drafts
from tracker.issues import record_proof
from tracker.lib.text import fingerprint
from tracker.models import (
    CaptureRun,
    Conversation,
    Correction,
    Event,
    Guard,
    Issue,
    Message,
    Project,
    Quote,
    Repeat,
    Skill,
    SkillCopy,
    SkillVersion,
    SourceFile,
)
from tracker.skills import sync_skills

YEAR = timedelta(days=365)


def populate(issues, skills, text="Use pnpm, not npm", tag="a"):
    """Add a year of use: 30% of the issues open, each with one or two quotes, and a fifth as many left unfiled."""
    chance, now = random.Random(1), timezone.now()
    projects = _save(
        Project(key=fingerprint(tag, n), name=f"{text} {tag}{n}", address=f"{text}/{n}")
        for n in range(skills // 10 + 1)
    )
    homes = _skills(skills, text, tag)
    talks = _save(
        Conversation(
            key=fingerprint(tag, n),
            agent="claude-code",
            native_id=f"{tag}{n}",
            occasion=fingerprint(tag, n),
            title=text,
            project=chance.choice(projects),
            last_at=now - YEAR * (1 - n / (issues // 4)),
        )
        for n in range(issues // 4)
    )
    _save(SourceFile(key=talk.key, machine="m", path=f"/{text}/{talk.pk}.jsonl") for talk in talks)
    rows = _save(_issue(n, chance.choice(homes), text, now) for n in range(issues))
    _save(Event(issue=issue, action="filed", actor="capture", note=text) for issue in rows)
    filed = [(issue, "filed") for issue in rows for _ in range(issue.count)]
    unfiled = [(None, ("review", "needs_skill", "set_aside")[n % 3]) for n in range(max(issues // 5, 36))]
    _corrections(filed + unfiled, talks, text, tag, chance)
    for name, count in Issue.objects.filter(status="open").values_list("skill").annotate(Count("pk")):
        Skill.objects.filter(pk=name).update(open_issues=count)
    summary = {"read": 3, "looked_in": [text], "skipped": {text: 1}, "warnings": [text], "failures": [text]}
    CaptureRun.objects.create(machine="m", finished_at=now, summary=summary)


def _save(rows):
    rows = list(rows)
    return type(rows[0]).objects.bulk_create(rows, batch_size=2000)


def _skills(count, text, tag):
    homes = _save(Skill(skill_name=f"skill-{tag}{n}", what_it_does=text, stage="live") for n in range(count))
    versions = _save(SkillVersion(skill=skill, digest=fingerprint(skill.pk), text=text) for skill in homes)
    _save(
        SkillCopy(key=version.digest, skill=version.skill, machine="m", path=f"/{text}/SKILL.md", version=version)
        for version in versions
    )
    return homes


def _issue(n, skill, text, now):
    is_open = n % 10 < 3
    return Issue(
        skill=skill,
        title=f"{text} {n}",
        what_to_change=text,
        scenario=text,
        expected=text,
        status="open" if is_open else "closed",
        closed_reason="" if is_open else "proven",
        closed_at=None if is_open else now,
        saved_at=now if not is_open or n % 50 == 1 else None,
        count=2 if n % 7 == 0 else 1,
    )


def _corrections(wanted, talks, text, tag, chance):
    context = {"prev_user": text, "prev_assistant": text, "prev_tools": [text], "loaded": [text]}
    said = _save(
        Message(key=fingerprint(tag, n), conversation=talk, text=text, said_at=talk.last_at, step="done", judge="local")
        for n, talk in enumerate(chance.choices(talks, k=len(wanted)))
    )
    corrections = _save(
        Correction(
            key=message.key,
            state=state,
            reason="one_off" if state == "set_aside" else "",
            issue=issue,
            quote=text,
            title=text,
            context=context,
            said_at=message.said_at,
            message=message,
            conversation=message.conversation,
            project=message.conversation.project,
            occasion=message.conversation.occasion,
            rank=chance.random(),
            group=f"{tag}{n // 6}" if state == "needs_skill" else "",
        )
        for n, (message, (issue, state)) in enumerate(zip(said, wanted, strict=True))
    )
    _cards([each for each in corrections if each.state in ("review", "needs_skill")], text)


def _cards(waiting, text):
    keys = {each.group or each.key: each for each in waiting}
    cards = _save(
        Repeat(key=key, title=text, project=each.project, needs_skill=bool(each.group), rank=each.rank, conversations=2)
        for key, each in keys.items()
    )
    by_key = {card.key: card for card in cards}
    shared = ("key", "message", "occasion", "project")
    _save(
        Quote(
            repeat=by_key[each.group or each.key], correction=each, text=text, **{n: getattr(each, n) for n in shared}
        )
        for each in waiting
    )


def with_every_state():
    """Issues and drafts at each step of the loop, on a skill with a real file. Returns their pages."""
    write_skill(Path.home() / ".claude" / "skills")
    sync_skills(folders=[], projects=[])
    skill = Skill.objects.get(pk="deps")
    rules = ("Use pnpm, not npm", "Never run `git stash`", "Pin every Helm chart", "Commit the lock file")
    rows = [make_issue(skill, rule) for rule in rules]
    for issue in rows:
        make_correction(issue)
    _, closed, saved, drafted = rows
    Guard.objects.create(issue=closed, command="true")
    for issue in (closed, saved):
        approval.go(drafts.draft(skill, [issue], actor="tester"), actor="tester")
    record_proof(closed, level="stated", verdict="passed", actor="tester")
    drafts.draft(skill, [drafted], actor="tester")
    return [page_url(row) for row in (*rows, skill, *skill.proposals.all())]


def routes(patterns=None, prefix="/admin/"):
    """Each admin route as a path with its <placeholders>, and its name."""
    admin.autodiscover()
    for pattern in admin.site.get_urls() if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        elif pattern.name and "(?P" not in str(pattern.pattern):
            yield prefix + str(pattern.pattern), pattern.name


def pages():
    """By name: every address that takes no argument, the lists' tabs, and one row of each model."""
    found = {name: route for route, name in routes() if "<" not in route}
    for model, model_admin in admin.site._registry.items():
        name = model._meta.model_name
        if row := model.objects.order_by("pk").first():
            found[f"{name} page"] = page_url(row)
        for tabs in model_admin.list_filter:
            if isinstance(tabs, type) and issubclass(tabs, Tabs):
                found |= {f"{name} tab {tab}": f"{listing(model)[1]}?show={tab}" for tab in tabs.views(None)}
    issue = Issue.objects.earliest("pk").pk
    return found | {
        "issue_edit": reverse("admin:issue_edit", args=[issue]),
        "issue_reroute": f"{reverse('admin:issue_reroute')}?id={issue}",
        "homeless_rule": reverse(
            "admin:homeless_rule", args=[Correction.objects.exclude(group="").earliest("pk").group]
        ),
        "repeat": reverse("admin:repeat", args=[Repeat.objects.earliest("pk").pk]),
        "skill_version": reverse("admin:skill_version", args=[SkillVersion.objects.earliest("pk").pk]),
    }
