import json
from datetime import timedelta

import pytest

from tests.loading.helpers import commit, write
from tests.rules.helpers import JUNE, Shop
from tracker.corrections.evidence import add_to, open_for
from tracker.corrections.written import already_written
from tracker.loading.notes import memory_folder
from tracker.models import Skill, SkillUse
from tracker.rules.diagnosis import Why, diagnose
from tracker.skills.sayings import Wordings

pytestmark = pytest.mark.django_db

OWN = "# Shop\n\n- Prices are in cents.\n"
RULE = "Give every endpoint a rate limit"
WRITTEN = f"{OWN}- Every endpoint must have a rate limit.\n"
BAN = "- Never commit to `main` directly. All changes go to feature branches.\n"
RELEASE = "Cut a release.\n\n1. Commit the new version to master.\n"


def kinds(issue):
    return [cause.kind for cause in diagnose(issue).causes]


def test_never_written(home):
    found = diagnose(Shop(home, {"CLAUDE.md": f"{OWN}- Every endpoint returns JSON.\n"}).issue(RULE))
    assert (found.cause, found.lines, found.restore) == (Why.NEVER_WRITTEN, [], "")


def test_written_loaded_and_ignored(home):
    found = diagnose(Shop(home, {"CLAUDE.md": WRITTEN}).issue(RULE))
    assert (found.cause, [line.place for line in found.lines], found.restore) == (Why.IGNORED, ["CLAUDE.md:4"], "")


@pytest.mark.parametrize(
    ("agent", "files", "note"),
    [
        ("codex", {"CLAUDE.md": WRITTEN}, "Codex does not load"),
        ("codex", {"AGENTS.md": WRITTEN, "AGENTS.override.md": OWN}, "hides it"),
        (
            "codex",
            {"AGENTS.md": f"{'- Prices are in cents, always and everywhere.' * 800}\n\n{WRITTEN}"},
            "32,768 bytes",
        ),
        ("claude-code", {"CLAUDE.md": "See [the API](docs/api.md).\n", "docs/api.md": WRITTEN}, "does not load"),
        ("claude-code", {".claude/rules/api.md": f"---\npaths: api/**\n---\n{WRITTEN}"}, "touched api/**"),
        ("claude-code", {".claude/agents/engineer.md": WRITTEN}, "subagent"),
        ("claude-code", {".claude/skills/api/SKILL.md": WRITTEN}, "not loaded then"),
    ],
)
def test_written_where_this_agent_did_not_load_it(agent, files, note, home):
    found = diagnose(Shop(home, files).issue(RULE, agent))
    assert (found.cause, found.restore) == (Why.NOT_LOADED, "Every endpoint must have a rate limit.")
    assert note in found.lines[0].note


def test_a_skill_counts_as_loaded_once_the_conversation_used_it(home):
    issue = Shop(home, {".claude/skills/api/SKILL.md": WRITTEN}).issue(RULE)
    conversation = issue.corrections.get().conversation
    SkillUse.objects.create(key="k", conversation=conversation, name="api", skill_id="api", used_at=JUNE)
    assert kinds(issue) == [Why.IGNORED]


def test_a_feedback_note_counts_as_written(home):
    shop = Shop(home, {"CLAUDE.md": OWN})
    write(
        memory_folder(shop.root) / "limits.md", f"---\nmetadata:\n  type: feedback\n---\n{RULE}.\n\n**Why:** abuse.\n"
    )
    assert "auto-memory" in diagnose(shop.issue(RULE)).lines[0].note
    assert [line.text for line in already_written(RULE, shop.project)] == [f"{RULE}."]


@pytest.mark.parametrize("after", [OWN, None])
def test_removed_by_an_edit_with_its_commit(after, home):
    shop = Shop(home, {"CLAUDE.md": WRITTEN})
    slimmed = commit(shop.root, {"CLAUDE.md": after}, "2026-02-03T10:00:00Z", "Slim it")
    commit(shop.root, {"notes.txt": "Later"})
    found = diagnose(shop.issue(RULE))
    assert found.summary == f"Commit {slimmed} (“Slim it”) took it out of CLAUDE.md on 3 February 2026."
    assert (found.causes[0].commit, found.restore) == (slimmed, "Every endpoint must have a rate limit.")


def test_removed_by_an_edit_that_is_not_committed(home):
    shop = Shop(home, {"CLAUDE.md": WRITTEN})
    write(shop.root / "CLAUDE.md", OWN)
    assert kinds(shop.issue(RULE)) == [Why.REMOVED]


def test_contradicted_by_another_line(home):
    shop = Shop(home, {"CLAUDE.md": f"{OWN}- Indent with tabs.\n\n## Style\n\n- Indent with spaces.\n"})
    found = diagnose(shop.issue("Indent with spaces"))
    assert (found.cause, [line.old for line in found.causes[0].lines]) == (Why.CONTRADICTED, ["- Indent with tabs."])


@pytest.mark.parametrize(
    ("rule", "line", "is_opposed"),
    [
        ("Use pnpm, not npm", "Use npm to install dependencies.", [True]),
        ("Use pnpm, not npm", "Use `npm publish` to release.", []),
        ("Never use git stash", "Use `git stash` before switching branches.", [True]),
        ("Squash commits before merging", "Never squash commits.", [True]),
        ("Ask before deleting files", "Never delete files without asking.", [False]),
        ("Do not mock the database in tests", "Tests must hit a real database, never a mock.", [False]),
        ("Never mock the database", "The database mock is in tests/db.", []),
        ("Update the README when adding a flag", "Update the changelog when adding a flag.", []),
        ("Отвечай на русском языке", "Всегда отвечай на русском языке.", [False]),
    ],
)
def test_a_line_with_the_rules_words_may_say_it_or_its_opposite(rule, line, is_opposed):
    assert [saying.opposes for saying in Wordings([rule]).found_in(f"- {line}\n")] == is_opposed


def test_one_go_mends_a_wrong_branch_everywhere_and_keeps_the_release(home, cli):
    files = {"CLAUDE.md": OWN + BAN, ".claude/agents/engineer.md": BAN, ".claude/commands/release.md": RELEASE}
    shop = Shop(home, files | {".claude/commands/start.md": "Branch from origin/main.\n"}, "master")
    commit(shop.root, {"CLAUDE.md": OWN})
    issue = shop.issue("Use a feature branch, do not commit on master")

    found = diagnose(issue)
    assert [cause.kind for cause in found.causes] == [Why.WRONG_FACT, Why.REMOVED, Why.NOT_LOADED]
    assert found.causes[0].sentence.startswith("2 files say `main`. There is no branch `main`")
    assert [line.place for line in found.exceptions] == [".claude/commands/release.md:3"]

    assert cli("apply", "--go", cli("apply", issue.skill_id, "--json").json["proposal"]).code == 0
    texts = {path.name: path.read_text() for path in shop.root.rglob("*.md")}
    assert not any("main" in text for text in texts.values())
    assert texts["release.md"] == RELEASE
    assert "commit to `master` directly" in texts["CLAUDE.md"]
    assert "`/release`" in texts["CLAUDE.md"]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Use pnpm, not npm", [Why.WRONG_FACT]),
        ("Use pnpm, not npm, and pin exact versions", [Why.WRONG_FACT, Why.NEVER_WRITTEN]),
        ("Pull master after each deploy", [Why.NEVER_WRITTEN]),
    ],
)
def test_a_wrong_fact_is_the_cause_only_of_a_rule_about_it(said, expected, home):
    text = f"{OWN}- Start with `npm install`.\n- Rebase on origin/main.\n"
    assert kinds(Shop(home, {"CLAUDE.md": text, "pnpm-lock.yaml": ""}, "master").issue(said)) == expected


def test_the_persons_own_file_is_not_held_against_one_repository(home):
    write(home / ".claude/CLAUDE.md", BAN)
    assert diagnose(Shop(home, {}, "master").issue("Never commit on master")).mends == []


def test_a_rule_that_a_hook_covers_is_not_missing(home):
    settings = json.dumps({"permissions": {"deny": ["Bash(git stash *)", "Bash(git stash)"]}})
    shop = Shop(home, {"CLAUDE.md": OWN, ".claude/settings.json": settings})
    assert kinds(shop.issue("Never run `git stash`")) == [Why.HOOKED]


@pytest.mark.parametrize("before", [OWN, f"{OWN}- Think of the rate limit of every endpoint.\n"])
def test_a_rule_committed_41_minutes_after_its_correction_is_likely_fixed(before, home):
    shop = Shop(home, {"CLAUDE.md": before})
    commit(shop.root, {"CLAUDE.md": f"{before}- Every endpoint must have a rate limit.\n"}, "2026-06-01T18:11:00+05:30")
    shop.sync()
    correction = shop.correction(RULE, at=JUNE, written_rule=before.splitlines()[-1] if before != OWN else "")
    issue = open_for(correction, Skill.objects.get(), actor="tester")
    assert (issue.likely_fixed, kinds(issue)) == (True, [Why.FIXED_SINCE])

    add_to(shop.correction(RULE, at=JUNE + timedelta(minutes=42)), issue, actor="tester")
    assert (issue.likely_fixed, kinds(issue)) == (False, [Why.IGNORED])


@pytest.mark.parametrize(
    ("file", "head", "skill"),
    [
        (".claude/hookify.limits.local.md", "name: limits\nenabled: true\nevent: file\npattern: route", None),
        (".claude/commands/endpoint.md", "description: Add an endpoint.", "endpoint"),
    ],
)
def test_a_hook_or_command_that_was_written_in_answer_is_likely_fixed(home, file, head, skill):
    shop = Shop(home, {"CLAUDE.md": OWN})
    commit(shop.root, {file: f"---\n{head}\n---\n{WRITTEN}"}, "2026-06-01T12:41:00+00:00")
    shop.sync()
    assert kinds(shop.issue(RULE, skill=skill and Skill.objects.get(pk=skill), at=JUNE)) == [Why.FIXED_SINCE]


def test_the_issue_page_shows_the_lines_as_text(home, admin_client):
    shop = Shop(home, {"CLAUDE.md": f"{OWN}- Never commit to `main` <b>directly</b>.\n"}, "master")
    page = admin_client.get(f"/admin/tracker/issue/{shop.issue('Never commit on master').pk}/change/").content.decode()
    assert "Written with a wrong fact" in page
    assert '<del class="cl-removed">main</del><ins class="cl-added">master</ins>` &lt;b&gt;directly' in page
