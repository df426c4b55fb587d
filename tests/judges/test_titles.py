import pytest

from tracker.judges.titles import TITLE_LENGTH, draft_finding, stands_alone
from tracker.judges.types import Case
from tracker.wording.language import is_english


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("no, we always use pnpm here", "We always use pnpm here"),
        ("remember: commit subjects should be lowercase", "Commit subjects should be lowercase"),
        ("why did you delete the assertions?", "Why did you delete the assertions?"),
        ("not direct to trunk", "Not direct to trunk"),
        ("mark finished steps with ✅", "Mark finished steps with ✅"),
        ("no emojis please", "No emojis"),
        ("can you sort the imports?", "Sort the imports"),
        ("can you not nest ternaries?", "Can you not nest ternaries?"),
        ("pnpm, not npm", "pnpm, not npm"),
        ("no, for Dana's Q3-final.xlsx put totals first", "For Dana's Q3-final.xlsx put totals first"),
        ("when you add a setting, document its default", "When you add a setting, document its default"),
        ("Thanks, that works. Never log access tokens. Now add the footer.", "Never log access tokens"),
        ("/review only report real bugs", "Only report real bugs"),
        ("нет, используй pnpm", "Используй pnpm"),
        ("Great, always squash the fixups", "Always squash the fixups"),
        ("**Never commit the vendor folder**", "Never commit the vendor folder"),
        ("always pass **kwargs through", "Always pass **kwargs through"),
        ("never edit src/** by hand", "Never edit src/** by hand"),
    ],
)
def test_the_title_is_the_persons_own_sentence_trimmed(said, title):
    assert draft_finding(Case(said)).title == title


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


def test_no_scenario_is_guessed():
    assert draft_finding(Case("no, always round down", prev_user="can you write the tests")).scenario == ""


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
