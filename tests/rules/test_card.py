from datetime import timedelta

import pytest

from tests.actions.building import Write, store
from tests.loading.helpers import commit, write
from tests.rules.helpers import JUNE, Shop
from tracker import watches
from tracker.loading.notes import memory_folder
from tracker.models import Issue, RulePredicate, Skill, SkillUse
from tracker.rules.card import report_card
from tracker.rules.diagnosis import diagnose
from tracker.rules.filing import file_rule
from tracker.rules.splitting import split_rules
from tracker.skills.sayings import statement

pytestmark = pytest.mark.django_db

MEMORY = """# Shop

The shop sells tea.

- Never commit to `main` directly.
- Run `make lint` before opening a pull request.
- Write error messages in plain words.
"""


@pytest.fixture
def shop(home):
    shop = Shop(home, {"CLAUDE.md": MEMORY, ".claude/skills/tea/SKILL.md": "Never run `git stash`.\n"}, "master")
    for branch in ("master", "master", "fix"):
        store(shop.conversation(), "git commit -m tea", "git stash", branch=branch, at=JUNE)
    return shop


def rules_of(name="CLAUDE.md@shop"):
    return {rule.passage.line: rule for rule in report_card(Skill.objects.get(pk=name)).rules}


def test_only_what_tells_the_agent_something_is_a_rule():
    text = (
        "---\ndescription: Always use this\n---\n# Shop\n\nThe shop sells tea.\n\n"
        "Keep functions short.\nPrefer tables to\nlong prose.\n\n```sh\nnever run this\n```\n\n"
        "You must never:\n-\xa0Merge your own pull request\n\n| Name | Role |\n|---|---|\n| api | Serves orders |\n"
    )
    assert [(rule.line, rule.end, statement(rule)) for rule in split_rules(text)] == [
        (8, 8, "Keep functions short."),
        (9, 10, "Prefer tables to long prose."),
        (17, 17, "Never merge your own pull request"),
    ]


def test_each_rule_is_listed_with_its_record(shop, cli):
    rules = cli("rules", "CLAUDE.md@shop", "--json").json["rules"]
    assert [(rule["line"], rule["state"], rule["kept"], rule["broken"]) for rule in rules] == [
        (5, "broken", 1, 2),
        (6, "no chance", 0, 0),
        (7, "unmeasured", 0, 0),
    ]
    text = cli("rules", shop.root / "CLAUDE.md").out
    assert "No chance in 3 conversations" in text
    assert "Stale: There is no branch `main`" in text
    assert "--file-issue 5" in text


def test_a_breach_from_before_the_rule_was_written_is_said_to_be(shop):
    commit(shop.root, {"CLAUDE.md": f"{MEMORY}- Never run `git stash`.\n"}, "2026-07-01T00:00:00Z")
    rule = rules_of()[8]
    assert (rule.broken, rule.broken_before, rule.is_often_broken) == (3, 3, False)


def test_a_skills_rule_counts_only_where_the_skill_was_loaded(shop):
    loaded = shop.project.conversations.first()
    SkillUse.objects.create(key="k", conversation=loaded, name="tea", skill_id="tea", used_at=JUNE - timedelta(hours=1))
    rule = rules_of("tea")[1]
    assert (rule.conversations, rule.broken, rule.broken_unloaded) == (1, 1, 2)


def test_a_commit_that_the_persons_own_command_asks_for_is_no_breach(shop):
    write(shop.root / ".claude/commands/release.md", "Commit the new version to master.\n")
    shop.sync()
    assert "release" in rules_of()[5].sentence


def test_duplicates_and_contradictions(home):
    memory = (
        "- Always use spaces for indentation.\n- Always keep commit subjects short.\n"
        "- Run `make build` from the top.\n- Run `make test` from the top.\n"
    )
    skill = "- Always use tabs for indentation.\n- Always keep commit subjects short.\n"
    Shop(home, {"CLAUDE.md": memory, ".claude/skills/style/SKILL.md": skill})
    own, theirs = rules_of(), rules_of("style")
    assert [line.place for line in own[1].contradictions] == [".claude/skills/style/SKILL.md:1"]
    # The skill's copy could go, since CLAUDE.md is always there; CLAUDE.md's could not.
    assert [rule.duplicates[0].loaded for rule in (own[2], theirs[2])] == [False, True]
    assert own[3].duplicates == []


def test_a_section_that_few_conversations_need_is_detail(home):
    rows = "".join(
        f"- `billing/step{n}.py` holds step {n} of the run that sends the month's invoices.\n" for n in range(9)
    )
    shop = Shop(home, {"CLAUDE.md": f"# Shop\n\n## Invoices\n\n{rows}\n## Pages\n\n{rows.replace('billing', 'web')}"})
    for number in range(10):
        store(shop.conversation(), Write("web/step1.py" if number else "billing/step1.py", "x"))
    [detail] = report_card(Skill.objects.get()).details
    assert (detail.heading, detail.line, detail.end, detail.needed_in) == ("Invoices", 3, 13, 1)
    assert detail.globs == ("billing/**",)


def test_a_model_is_asked_about_each_rule_once(shop, monkeypatch):
    asked = []

    def draft_many(rules, model):
        asked.extend(rules)
        return [{"broken_if": {"run": ["git stash"]}} for _ in rules]

    monkeypatch.setattr(watches, "draft_many", draft_many)
    for _ in range(2):
        report_card(Skill.objects.get(pk="CLAUDE.md@shop"), object())
    assert asked == ["[Shop] Write error messages in plain words."]
    assert (rules_of()[7].broken, RulePredicate.objects.count()) == (3, 1)


def test_the_overview_has_tokens_and_skills_that_were_never_used(shop, cli, admin_client):
    found = cli("rules", "--json").json
    assert found["never_used"] == ["tea"]
    assert found["projects"][0]["files"]["CLAUDE.md"] == -(-len(MEMORY) // 4)
    unused = admin_client.get("/admin/report-cards/").context["unused"]
    assert [skill.pk for skill in admin_client.get(unused.url).context["cl"].result_list] == ["tea"]
    assert unused.number == 1


def test_one_click_makes_one_issue_of_a_broken_rule(shop, admin_client):
    assert b"Make an issue" in admin_client.get("/admin/tracker/skill/CLAUDE.md_40shop/change/").content
    for _ in range(2):
        admin_client.post("/admin/report-cards/issue/", {"skill": "CLAUDE.md@shop", "rule": rules_of()[5].key})
    issue = Issue.objects.get()
    assert (issue.title, rules_of()[5].issue) == ("Never commit to `master` directly.", issue)
    assert (watches.record_of(issue).before.broken, watches.watch_of(issue).is_accepted) == (2, False)
    assert diagnose(issue).cause == "wrong_fact"


def test_a_note_that_keeps_being_needed_is_offered_a_real_home(shop, cli):
    for name, rule in {"stash": "Never run `git stash`.", "plain": "Write error messages in plain words."}.items():
        write(memory_folder(shop.root) / f"{name}.md", f"---\nmetadata:\n  type: feedback\n---\n{rule}\n\n**Why:** x\n")
    [note] = cli("rules", "--json").json["notes"]
    assert (note["needed_in"], note["home"]) == (3, "CLAUDE.md@shop")
    assert f"--file-issue {note['id']}" in cli("rules").out

    assert cli("rules", "--file-issue", note["id"]).code == 0
    assert "Never run `git stash`." in cli("apply", "CLAUDE.md@shop", "--json").json["diff"]


def test_a_skill_with_no_file_or_no_such_line_is_refused(shop, cli):
    Skill.objects.create(skill_name="planned")
    results = [cli("rules", "planned"), cli("rules", "nothing"), cli("rules", "tea", "--file-issue", "99")]
    assert [result.code for result in results] == [1, 1, 1]


def test_a_rule_is_measured_by_the_predicate_accepted_on_its_issue(shop):
    card = report_card(Skill.objects.get(pk="CLAUDE.md@shop"))
    issue = file_rule(card, card.rules[0], actor="ada")
    watches.accept(issue, {"when": {"run": ["git commit"]}, "broken_if": {"branch": ["fix"]}}, actor="ada")
    assert (card.rules[0].broken, rules_of()[5].broken) == (2, 1)
