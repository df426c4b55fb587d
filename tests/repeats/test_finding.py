"""From transcripts to cards, with the real local judge."""

from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone

from tests.capture.pipeline import finding
from tracker import issues
from tracker.capture import record, run
from tracker.corrections import triage
from tracker.models import Correction, Issue, Message, Quote, Repeat, Skill
from tracker.repeats import cards
from tracker.repeats.failures import known_failures
from tracker.repeats.groups import packed
from tracker.repeats.signs import signs_of

MILD = "did you regenerate the translation catalogue?"


def say(workspace, *conversations, days_ago=30):
    """One conversation a day, each a message or a tuple of them."""
    for day, said in enumerate(conversations):
        start = timezone.now() - timedelta(days=days_ago - day)
        workspace.chat(*([said] if isinstance(said, str) else said), skill=None, start=start)
    return workspace.capture()


def listed(cli, *flags):
    return [card for card in cli("repeats", "--json", *flags).json["repeats"] if "lodash" not in card["title"]]


def card_of(words):
    return Repeat.objects.filter(quotes__text__contains=words).distinct().get()


def file_card(card):
    corrections = cards.corrections_for(cards.open_quotes(card))
    [issue] = triage.file_on(corrections, Skill.objects.get(pk="deps"), actor="tester")
    cards.decide(card, Repeat.State.FILED, actor="tester", issue=issue)
    return issue


def test_a_mild_question_is_found_by_repetition_and_keeps_its_id(workspace, cli):
    say(workspace, MILD, MILD, (MILD, MILD))
    [card] = listed(cli)
    assert (card["kind"], card["conversations"], card["quotes"], card["issue"]) == ("rule", 3, [MILD], None)
    say(workspace, "The header is done. And did you regenerate the translation catalogues?", days_ago=2)
    assert [(each["id"], each["conversations"]) for each in listed(cli)] == [(card["id"], 4)]
    out = cli("surface").out
    assert "Did you regenerate" in out and "nothing to work" not in out


@pytest.mark.parametrize(
    "wordings",
    [
        (
            "翻訳ファイルも必ず更新してください。",
            "ボタンを追加して。翻訳ファイルも必ず更新して",
            "翻訳ファイルは必ず更新してね",
        ),
        (
            "всегда обновляй файлы перевода",
            "Добавь кнопку. Всегда обновляй файлы переводов!",
            "обновляй файл перевода всегда",
        ),
        ("번역 파일도 항상 갱신해줘", "번역 파일을 항상 갱신해", "항상 번역 파일은 갱신해주세요"),
    ],
)
def test_repeats_are_found_in_any_script(workspace, cli, wordings):
    say(workspace, *wordings)
    assert [(card["kind"], card["conversations"]) for card in listed(cli)] == [("rule", 3)]


@pytest.mark.parametrize(
    ("said", "kinds"), [("changelog?", ["rule"]), ("and the changeset?", ["rule"]), ("ready?", []), ("status?", [])]
)
def test_a_nudge_of_one_word_is_a_rule_unless_it_is_small_talk(workspace, cli, said, kinds):
    say(workspace, said, said, said)
    assert [card["kind"] for card in listed(cli)] == kinds


def test_approvals_logs_and_templates_stay_out(workspace, cli):
    template = "Run the nightly audit for ticket {}.\nRead the checklist first.\nFix every finding.\nUpdate the ticket."
    log = "$ make build\n[warn] cache is cold\nRebuild the cache before you deploy\n[error] exit 2"
    talk = ("yes, go ahead", "looks good, thanks!", "続けてください", log)
    say(workspace, *((*talk, template.format(number)) for number in range(3)))
    assert listed(cli) == []


def test_a_task_asked_for_again_is_a_request_that_needs_a_skill(workspace, cli):
    say(workspace, *(f"deploy build {number} to the staging cluster" for number in (12, 40, 41, 57)))
    assert [(card["kind"], card["conversations"]) for card in listed(cli)] == [("request", 4)]
    assert card_of("staging").needs_skill


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("always squash the fixup commits", "never squash the fixup commits"),
        ("always keep lines under 80 characters", "always keep lines under 120 characters"),
        ("always save the exports as utf-8", "always save the exports as utf-16"),
        ("indent with 2 spaces", "indent with 4 spaces"),
        ("always use TDD for the parser", "don't use TDD for the parser"),
        ("always commit as you go and push", "always commit as you go but never push"),
        ("branch out from main", "yes, commit them to main directly"),
        ("always check for files over 300 lines", "always check for files over 500 lines"),
        ("always commit the lockfile", "the lockfile should be gitignored"),
        ("always run the jobs one at a time", "always run the jobs in parallel"),
        ("必ずタブでインデントしてください", "タブでインデントしないでください"),
    ],
)
def test_opposites_never_share_a_card(workspace, one, other):
    say(workspace, one, other, one, other)
    assert card_of(one) != card_of(other)


def test_two_rules_on_one_subject_are_two_cards(workspace):
    one, other = "every export needs a header row", "every export needs to be sorted by date"
    say(workspace, one, other, one, other)
    assert card_of(one) != card_of(other)


@pytest.mark.parametrize(
    "wordings",
    [
        ("always pull before you push to avoid big merges", "always pull before you push to avoid bigger merges"),
        ("always check the forms for any missing labels", "always make sure the forms have no missing labels"),
        ("commit these, but on a feature branch and not main", "don't commit to main directly"),
        ("always review the forms for missing labels", "always review the forms for any missing labels, or typos"),
        ("never make breaking changes to the API", "always review API changes for breaking changes"),
        ("make small commits", "always commit as you go"),
        ("regenerate the translation catalogue", "doesn't AGENTS.md tell you to regenerate the translation catalogue?"),
    ],
)
def test_one_rule_in_two_wordings_is_one_card(workspace, cli, wordings):
    say(workspace, *wordings, *wordings)
    assert [(card["kind"], card["conversations"]) for card in listed(cli)] == [("rule", 4)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Always give each migration its own commit", "Name each migration in its commit"),
        ("Never invent a benchmark figure", "If unsure, say that"),
    ],
)
def test_a_sentence_that_only_ever_finishes_a_rule_is_on_its_card_and_in_its_title(workspace, cli, first, second):
    say(workspace, first, *[f"{first}. {second}."] * 3)
    assert [(card["title"], card["conversations"]) for card in listed(cli)] == [(f"{first}. {second}", 4)]


def test_two_rules_that_are_always_said_together_stay_two(workspace):
    say(workspace, *["Never invent a benchmark figure. Always sort the exports by date if it is possible."] * 4)
    assert card_of("benchmark") != card_of("exports")


@pytest.mark.parametrize(
    "stray",
    [
        "look at https://git.example/acme-widgets/storefront-checkout-service/issues/9",
        "dev@box:~/storefront$ fix the open issues",
        "how does the tracker sort the open issues?",
    ],
)
def test_an_address_a_prompt_or_a_real_question_is_no_reason_to_join_a_card(workspace, cli, stray):
    request = "fix the open issues: https://git.example/acme-widgets/storefront-checkout-service/issues"
    say(workspace, *[request] * 4, stray, stray)
    assert [request] in [card["quotes"] for card in listed(cli)]


def test_a_title_leaves_out_a_number_that_was_said_once(workspace, cli):
    said = [f"deploy the {number} new builds to the staging cluster" for number in (2, 3)]
    say(workspace, *said, "deploy the new builds to the staging cluster now")
    assert [card["title"] for card in listed(cli)] == ["Deploy the new builds to the staging cluster now"]


def test_quotes_that_have_nothing_in_common_have_no_cohesion():
    vector = np.full(384, 0.05)
    quotes = [
        Quote(text=text, occasion=text, vector=packed(sign * vector)) for text, sign in (("tabs", 1), ("lint", -1))
    ]
    assert signs_of(quotes).cohesion == 0


def test_a_card_quotes_only_its_own_clause_and_is_titled_by_an_order(workspace, cli):
    tasks = ("paint the header blue", "rename the billing module")
    said = [f"{task} and regenerate the translation catalogue" for task in tasks]
    say(workspace, *said, "You forgot to regenerate the translation catalogue again")
    [card] = listed(cli)
    assert card["title"] == "Regenerate the translation catalogue"
    assert not any(task in quote for task in tasks for quote in card["quotes"])


def test_a_failure_is_one_card_with_the_way_that_worked(workspace, cli):
    for number in (7, 19, 23):
        chat = workspace.chat(skill=None)
        chat.bash(f"shipit show {number} --summary", "Exit code 1\nunknown flag: --summary", error=True)
        chat.bash(f"shipit show {number} --brief", "3 files")
    workspace.capture()
    [card] = listed(cli)
    assert (card["kind"], card["title"]) == ("failure", "Run `shipit show --brief` instead of `shipit show --summary`")
    assert [found.worked for found in known_failures("Error: unknown flag: --summary")] == ["shipit show --brief"]
    assert known_failures("Error: unknown flag: --colour") == []


def test_a_filed_rule_is_counted_when_said_again_and_only_a_complaint_reopens_it(workspace):
    say(workspace, MILD, MILD, MILD)
    issue = file_card(card_of("catalogue"))
    issues.close_unproven(issue, actor="tester")
    assert [each["outcome"] for each in say(workspace, MILD, days_ago=-1)["findings"]] == ["repeat"]
    issue.refresh_from_db()
    assert (issue.count, issue.is_open, issue.corrections.latest("said_at").reminder) == (4, False, True)
    say(workspace, f"No, you forgot it again. {MILD}", days_ago=-2)
    assert Issue.objects.get(pk=issue.pk).is_open


def test_a_dismissed_card_stays_dismissed_as_it_grows(workspace, cli):
    say(workspace, MILD, MILD, MILD)
    cards.decide(card_of("catalogue"), Repeat.State.DISMISSED, actor="tester")
    say(workspace, MILD, days_ago=1)
    assert (listed(cli), card_of("catalogue").conversations) == ([], 4)


def test_a_quote_that_was_left_out_does_not_come_back(workspace):
    stray = "did you regenerate the translation catalogue for Welsh?"
    say(workspace, MILD, MILD, MILD, stray)
    card = card_of("Welsh")
    cards.leave_out(card, Quote.objects.filter(text=stray))
    say(workspace, MILD, days_ago=1)
    assert set(card.quotes.values_list("text", flat=True)) == {MILD}


def test_words_accepted_before_are_a_repeat_wherever_they_are_routed(workspace, judge):
    said = "mention the ticket in every entry"
    judge.findings[said] = [finding("Mention the ticket", skill=None, certain=False)]
    say(workspace, said)
    issue = triage.accept(Correction.objects.get(), actor="tester", skill=Skill.objects.get(pk="changelog")).issue
    judge.findings[said] = [finding("Mention the ticket", skill="deps", certain=False)]
    assert [(each["outcome"], each["issue"]) for each in say(workspace, said)["findings"]] == [("repeat", issue.pk)]


def test_two_rules_that_a_model_finds_in_one_message_keep_their_own_sentences(workspace, judge):
    judge.name = "a-model"
    mild, firm = "keep the commits few", "never put ticket numbers in the commits"
    judge.findings[f"{mild}. {firm}"] = [
        finding("Make few commits", excerpt=mild, certain=False),
        finding("Leave ticket numbers out of commits", excerpt=firm, certain=False),
    ]
    say(workspace, *[f"{mild}. {firm}"] * 2)
    assert [card_of(words).title for words in (mild, firm)] == [
        "Make few commits",
        "Leave ticket numbers out of commits",
    ]


def test_a_plain_request_is_not_counted_for_a_rule_that_only_mentions_it(workspace, judge):
    judge.name = "a-model"
    rule = "it has to pass before you publish the package"
    judge.findings[rule] = [finding("Run the full smoke suite and fix what fails", excerpt=rule, certain=False)]
    say(workspace, *["publish the package"] * 3, rule)
    assert card_of(rule).conversations == 1


def long_capture(workspace, conversations, look):
    """Its report, and what `look` gave as each file after the newest two was read."""
    workspace.monkeypatch.setattr(run, "FIRST_BYTES", 1)
    workspace.monkeypatch.setattr(run, "FIRST_FILES", (2, 2))
    for _ in range(conversations):
        workspace.chat(MILD, skill=None)
    seen = []

    def watch(stage, done, total):
        if stage == "Reading transcripts":
            seen.append(look())

    return run.capture(run.CaptureOptions(), watch), seen


def test_a_long_capture_shows_its_newest_conversations_first(workspace, judge):
    _, heard = long_capture(workspace, 5, lambda: card_of("catalogue").conversations)
    assert (heard[0], card_of("catalogue").conversations) == (2, 5)


@pytest.mark.parametrize(("name", "most"), [("local", 8), ("a-model", 2)])
def test_only_the_local_judge_hears_older_conversations_while_others_are_read(workspace, name, most):
    workspace.use_judge(name)
    report, judged = long_capture(workspace, 10, Message.objects.filter(text=MILD, step=Message.Step.DONE).count)
    assert (max(judged), report.pending, card_of("catalogue").conversations) == (most, 0, 10)
    assert not Message.objects.filter(gathered=False).exists()


def test_one_project_can_be_asked_for(workspace, judge, cli, home):
    (home / "blog").mkdir()
    say(workspace, MILD, MILD, MILD)
    workspace.chat("hello", cwd=home / "blog")
    workspace.capture()
    assert (len(listed(cli, "--project", "shop")), listed(cli, "--project", "blog")) == (1, [])
    assert "catalogue" not in cli("surface", "--project", "blog").out


@pytest.mark.django_db(transaction=True)
def test_forgotten_words_leave_the_cards_and_a_backup_holds_the_rest(workspace, judge, cli, tmp_path):
    say(workspace, MILD, MILD, MILD)
    before = list(Quote.objects.order_by("key").values_list("text", "repeat__title", "vector"))
    assert cli("backup", tmp_path / "all.zip").code == 0
    assert cli("forget", "--project", "shop", "--all").code == 0
    assert not Quote.objects.exists() and not Repeat.objects.exclude(title="").exists()
    assert cli("restore", tmp_path / "all.zip", "--replace").code == 0
    assert list(Quote.objects.order_by("key").values_list("text", "repeat__title", "vector")) == before


def test_a_file_of_statements_that_was_cut_off_counts_once_when_run_again(workspace, cli, tmp_path, monkeypatch):
    lines = [f'{{"text": "pin the {name} version", "skill": "deps"}}' for name in ("helm", "node", "rust")]
    (path := tmp_path / "rules.jsonl").write_text("\n".join(lines))
    statements, file_one = record.parse_statements(path.read_bytes(), "rules"), record._file

    def killed(sighting, actor):
        return file_one(sighting, actor) if Issue.objects.count() < 2 else 1 / 0

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(record, "_file", killed)
        record.record(statements, actor="tester", warnings=[])
    cli("record", "--file", path)
    assert list(Issue.objects.values_list("count", flat=True)) == [1, 1, 1]


def test_without_the_embedding_model_retypings_are_found_and_that_is_said_once(workspace, cli, no_embeddings):
    report = say(workspace, MILD, MILD, MILD)
    assert report["warnings"].count("The embedding model could not be loaded.") == 1
    assert [card["conversations"] for card in listed(cli)] == [3]
