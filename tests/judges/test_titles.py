import pytest

from tracker.judges.titles import TITLE_LENGTH, draft_finding, stands_alone
from tracker.judges.types import Case
from tracker.wording.language import is_english


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("no, we always use pnpm here", "Always use pnpm"),
        ("no, changelog entries go newest first", "Make sure changelog entries go newest first"),
        ("remember: commit subjects should be lowercase", "Make sure commit subjects are lowercase"),
        ("the script shouldn't print secrets", "Make sure the script does not print secrets"),
        ("why did you delete the assertions?", "Do not delete the assertions"),
        ("why do you keep adding banners", "Do not add banners"),
        ("you forgot to update the lockfile again", "Update the lockfile"),
        ("uhh... the tests?", "Include the tests"),
        ("remember: every queue needs an alarm", "Make sure every queue has an alarm"),
        ("every backup needs a restore that works", "Make sure every backup has a restore that works"),
        ("number every step of a plan", "Number every step of a plan"),
        ("push this, make sure the hooks run", "Make sure the hooks run"),
        ("pull before you rebase 🤦🏽", "Pull before you rebase"),
        ("mark finished steps with ✅", "Mark finished steps with ✅"),
        ("yarn again", "Check: yarn again?"),
        ("no tests?", "Include tests"),
        ("no emojis please", "Avoid emojis"),
        ("can we not nest ternaries?", "Do not nest ternaries"),
        ("pnpm, not npm", "Use pnpm, not npm"),
        ("Thanks, that works. Never log access tokens. Now add the footer.", "Never log access tokens"),
        ("/review only report real bugs", "Only report real bugs"),
        ("use the latest version, not whatever you remember", "Use the latest version, not whatever you remember"),
        ("нет, используй pnpm", "Используй pnpm"),
        ("First we need to rebuild the index", "Rebuild the index"),
        ("when editing docs you should run the link checker", "Run the link checker when editing docs"),
        ("before a release we must never skip the smoke test", "Do not skip the smoke test before a release"),
        ("the build is slow so we should cache the wheels", "Cache the wheels (the build is slow)"),
        ("way too many emojis in the changelog", "Avoid too many emojis in the changelog"),
        ("Great, always squash the fixups", "Always squash the fixups"),
        ("**Never commit the vendor folder**", "Never commit the vendor folder"),
        ("always pass **kwargs through", "Always pass **kwargs through"),
        ("never edit src/** by hand", "Never edit src/** by hand"),
    ],
)
def test_the_title_is_an_instruction(said, title):
    assert draft_finding(Case(said)).title == title


@pytest.mark.parametrize(
    "said",
    [
        "no, for Dana's Q3-final.xlsx put totals first",
        "no, put totals first in Q3-final.xlsx",
        "in Wojtek's Q3-final.xlsx, put totals first",
        "Dana said to put totals first in Q3-final.xlsx",
    ],
)
def test_names_and_one_off_files_are_left_out(said):
    finding = draft_finding(Case(said))
    assert (finding.title, finding.expected) == ("Put totals first", "Put totals first.")
    assert finding.scenario == "When working on a spreadsheet"


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("never edit CHANGELOG.md by hand", "CHANGELOG.md"),
        ("always pin versions in package.json", "package.json"),
        ("never edit routes.gen.ts", "routes.gen.ts"),
        ("always run scripts/check.sh before pushing", "scripts/check.sh"),
        ("put shared fixtures in helpers.py", "helpers.py"),
        ("always start from template.docx", "template.docx"),
        ("in urls.py, always name the routes", "urls.py"),
        ("use the Adam optimizer", "Adam"),
        ("never write to /var/tmp/cache", "/var/tmp/cache"),
        ("always import buttons from @acme/ui", "@acme/ui"),
        ("mark those with @pytest.mark.slow", "@pytest.mark.slow"),
        ("never change the .env.example file", ".env.example"),
    ],
)
def test_what_the_rule_is_about_stays(said, kept):
    assert kept in draft_finding(Case(said)).title


def test_a_one_off_document_inside_a_rule_becomes_its_kind():
    assert (
        draft_finding(Case("never email Dana's budget.xlsx unlocked")).title == "Never email the spreadsheet unlocked"
    )


def test_the_persons_own_condition_is_the_scenario():
    finding = draft_finding(Case("when you add a setting, document its default"))
    assert (finding.scenario, finding.expected) == ("When you add a setting", "Document its default.")


def test_the_request_gives_the_scenario_when_the_message_has_none():
    finding = draft_finding(Case("no, always round down", prev_user="can you calculate the vacation days"))
    assert finding.scenario == "When asked to calculate the vacation days"


def test_a_stated_rule_does_not_take_an_unrelated_request_as_its_scenario():
    finding = draft_finding(Case("remember: always round down", prev_user="tidy up the cart page", stated=True))
    assert finding.scenario == "When doing this kind of work"


def test_a_rule_that_points_back_keeps_what_it_points_at():
    assert "dropped the audit table" in draft_finding(Case("You dropped the audit table. Never do that.")).expected


def test_the_excerpt_is_literal_and_pasted_code_is_passed_over():
    text = "```\nx = 1  # never use this\n```\nDon't   abbreviate variable names."
    assert draft_finding(Case(text)).excerpt == "Don't   abbreviate variable names."


def test_a_long_rule_gets_a_short_title():
    assert len(draft_finding(Case("always " + "check every single thing " * 400)).title) <= TITLE_LENGTH


@pytest.mark.parametrize(("title", "alone"), [("Use pnpm", True), ("Put it back", False), ("Check: why?", False)])
def test_a_title_stands_alone_only_with_a_subject(title, alone):
    assert stands_alone(title) == alone


@pytest.mark.parametrize(
    "text",
    [
        "いや、そっちじゃなくて",
        "Nein, benutze pnpm statt npm",
        "нет, используй pnpm",
        "no, usa pnpm",
        "不要用 npm install",
    ],
)
def test_other_languages_are_told_from_english(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text",
    ["pnpm", "ok 👍", "no, use pnpm", 'the label should say "保存する"', "rename it to café", "add de and fr locales"],
)
def test_english_with_foreign_bits_is_english(text):
    assert is_english(text)
