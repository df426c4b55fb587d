"""The admin's paths with a model, on a strong model's recorded answers to these fixtures.

An answer is found by its scene, its task and its turn, so a reworded prompt still replays. After a change of schema,
record again with TEST_RECORD_WITH=PROGRAM, a program for the `command:` provider.
"""

import json
import os
import subprocess
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest

from audit.models import Pattern, ScoredRun
from tests.admin.cards import send
from tests.factories import ClaudeChat, make_correction, make_issue, write_skill
from tracker import language_model
from tracker.admin.base import page_url
from tracker.apply import jobs
from tracker.llm.client import Client
from tracker.llm.providers.command import Command
from tracker.llm.types import RawReply
from tracker.models import Issue, Job, Proof, Proposal, Skill, SkillUse
from tracker.repeats import cards
from tracker.serving.background import Chore

pytestmark = pytest.mark.django_db
RECORDED = Path(__file__).with_name("recorded")
DEPS = """# deps

## Adding a package

1. Check that nothing in the workspace already does the job.
2. Install it with `npm install NAME`.
3. Run the tests, and commit the lock file with the change.
"""
LESSONS = {
    "shop": "## 2026-03-02 Deploy said done, site was down\n\n"
    "The deploy script piped the build through `tee`, which hid "
    "its exit code, so a failed build was shipped as a success.\n\n## 2026-03-04 Prices\n\nStore prices in cents.\n",
    "blog": "## 2026-03-09 Green CI with failing tests\n\nThe test step ended in `| tail`, so the job took tail's exit "
    "status and stayed green for a week.\n\n## 2026-03-10 Feeds\n\nFeed readers cache by GUID; never change one.\n",
}


class Recording:
    def __init__(self, scene):
        self.folder, self.turns = RECORDED / scene, Counter()

    def send(self, request):
        self.turns[request.task] += 1
        answer = self.folder / f"{request.task}-{self.turns[request.task]}.json"
        if program := os.environ.get("TEST_RECORD_WITH"):
            self.folder.mkdir(parents=True, exist_ok=True)
            reply = json.loads(Command(program, timeout=600).send(request).text)
            answer.write_text(json.dumps(reply, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        return RawReply(answer.read_text(encoding="utf-8"))


@pytest.fixture
def choose(post, cli, monkeypatch):
    """Choose Claude Code on the page. The scene's answers stand in for it, and jobs run in this process."""

    def run_here(chore, *arguments, actor=""):
        result = cli(chore.command, *arguments)
        assert result.code == 0, result.err

    def choose_for(scene, **form):
        recording = Recording(scene)

        def build(spec, *, budget=None, store=None):
            assert spec == "claude-cli"
            return Client(spec, recording, store=store, budget=budget, parallel=1)

        monkeypatch.setattr(language_model, "model_from_spec", build)
        return post("/admin/model/choose/", spec="claude-cli", **form)

    monkeypatch.delenv("CORRECTIONLOOP_MODEL", raising=False)
    monkeypatch.setattr(language_model, "offers", lambda: [language_model.Offer("claude-cli", "Claude Code")])
    monkeypatch.setattr(Chore, "start", run_here)
    return choose_for


@pytest.fixture
def skill_file(home):
    return write_skill(home / ".claude" / "skills", body=DEPS)


def chat(home, day):
    path = home / ".claude" / "projects" / "shop" / f"{day}.jsonl"
    return ClaudeChat(path, start=datetime(2026, 3, day, 9, tzinfo=UTC), session=f"00000000-0000-4000-8000-{day:012}")


def test_the_chosen_model_reads_what_is_stored_and_its_findings_are_triaged(
    choose, admin_client, post, cli, home, skill_file
):
    chat(home, 2).user("add lodash").skill("deps").bash("npm install lodash").agent("I added **lodash**.").user(
        "hm, that left a package-lock.json behind. this repo is pnpm"
    )
    chat(home, 3).user("why is the cart slow?").agent("Great question! 🎉 The cart loads each price singly.").user(
        "fine, but I could do without the cheerleading and the emoji"
    ).agent("Understood.").user("make the checkout button blue for now")
    cli("capture")
    assert "Recommended" in admin_client.get("/admin/inbox/").text
    assert "is reading your messages" in choose("findings", now=1)

    for card in list(cards.waiting()):
        send(post, card, "file", skill=cards.home(card).name)
    filed = {issue.skill.kind: issue.title.lower() for issue in Issue.objects.open()}
    assert (Issue.objects.open().count(), "pnpm" in filed["skill"], "emoji" in filed["memory"]) == (2, True, True)
    assert "tokens in" in admin_client.get("/admin/settings/").text


def test_its_draft_mends_the_wrong_line_and_go_saves_that(choose, admin_client, post, cli, skill_file):
    cli("capture")
    issue = make_issue(Skill.objects.get(pk="deps"), "Install packages with pnpm, never npm")
    make_correction(issue, said_at=datetime(2026, 3, 2, tzinfo=UTC))
    choose("drafting")
    post("/admin/proposals/draft/", skill="deps", issue=issue.pk)
    jobs.run(Job.objects.get().pk)
    proposal = Proposal.objects.get()
    assert (proposal.seal in admin_client.get(page_url(issue)).text, "npm install NAME" in skill_file.read_text()) == (
        True,
        True,
    )

    post(f"/admin/proposals/{proposal.pk}/go/", seal=proposal.seal)
    saved = skill_file.read_text()
    assert ("pnpm add" in saved, "`npm install NAME`" in saved, "commit the lock file" in saved) == (True, False, True)
    assert Issue.objects.awaiting_proof().get() == issue


@pytest.mark.parametrize(
    ("scene", "edit", "shown", "closes"),
    [
        ("replaying-a-fix", "Install it with `pnpm add NAME`.", "The old text failed 2 of 2 times", True),
        ("replaying-no-fix", "Take care to install it with `npm install NAME`.", "failed its proof", False),
    ],
    ids=["a fix", "no fix"],
)
def test_replay_it_closes_the_issue_only_if_the_change_works(
    choose, admin_client, post, cli, skill_file, scene, edit, shown, closes
):
    cli("capture")
    issue = make_issue(Skill.objects.get(pk="deps"), "Install packages with pnpm, never npm")
    make_correction(issue, said_at=datetime(2026, 3, 2, tzinfo=UTC))
    skill_file.write_text(skill_file.read_text().replace("Install it with `npm install NAME`.", edit))
    cli("capture")
    choose(scene)
    post(f"/admin/issues/{issue.pk}/replay/")
    assert "Waiting for a worker" in admin_client.get(page_url(issue)).text

    jobs.run(Job.objects.get().pk)
    page = admin_client.get(page_url(issue)).text
    assert (Issue.objects.get().is_open, Proof.objects.get().level) == (not closes, "behavior")
    assert shown in page
    assert "npm install lodash" in page


def test_it_scores_a_run_from_the_log(choose, admin_client, post, cli, home, skill_file):
    talk = chat(home, 2).user("add a date library").skill("deps").bash("npm install dayjs", "ERESOLVE", error=True)
    talk.bash("npm install dayjs", "ERESOLVE", error=True).bash("npm install dayjs --force").agent("Added dayjs.")
    talk.user("you never ran the tests")
    cli("capture")
    choose("scoring")
    assert "Recorded" in post(f"/admin/scores/uses/{SkillUse.objects.get().pk}/score/", by_model=1)
    run = ScoredRun.objects.get()
    assert 5 <= run.total < 40
    assert f"{run.total}/50" in admin_client.get(page_url(run)).text


def test_it_finds_the_one_failure_that_two_projects_share(choose, admin_client, post, home):
    for name, lessons in LESSONS.items():
        subprocess.run(["git", "init", "-q", home / name], check=True)
        (home / name / "LEARNINGS.md").write_text(f"# Learnings\n\n{lessons}")
    post("/admin/jobs/ingest/", path=home)
    choose("patterns")
    post("/admin/jobs/patterns/")
    pattern = Pattern.objects.get()
    assert page_url(pattern) in admin_client.get("/admin/patterns/").text
    assert sorted(each.learning.date.day for each in pattern.evidence.all()) == [2, 9]

    form = admin_client.get(url := f"/admin/patterns/{pattern.pk}/accept/").context["form"]
    admin_client.post(url, {field.name: field.value() or "" for field in form})
    assert Issue.objects.get().contracts.count() == 1
