import json
import shutil
from pathlib import Path

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User

from audit.models import Learning, Pattern, PatternEvidence, PatternRun
from correctionloop.home import data_folder
from tests.factories import ClaudeChat, make_correction, make_issue
from tests.storage import story
from tests.storage.commands import succeed
from tests.storage.databases import connected, every_row, new_database, sqlite_only
from tracker import issues
from tracker.lib.eraser import Eraser
from tracker.models import Conversation, Correction, Issue, Message, Project, Proposal, Skill
from tracker.storage.sqlite import database_file


@pytest.fixture(scope="module")
def played(template, tmp_path_factory, django_db_blocker):
    """The story is played once. Its rows hold paths, so each test gets its files back in the same place."""
    folder = tmp_path_factory.mktemp("played")
    database, home = new_database(folder, template), folder / "home"
    home.mkdir()
    with pytest.MonkeyPatch.context() as patch, django_db_blocker.unblock(), connected(database.url):
        move_into(home, patch)
        chats = story.play(home)
    yield database, shutil.copytree(home, folder / "kept"), chats
    database.drop()


def move_into(home, patch):
    patch.setenv("HOME", str(home))
    patch.setenv("CORRECTIONLOOP_HOME", str(home / "data"))
    patch.chdir(home)


@pytest.fixture
def chats(played, make_database, command, home, monkeypatch):
    database, kept, chats = played
    shutil.rmtree(place := kept.with_name("home"))
    move_into(shutil.copytree(kept, place), monkeypatch)
    with connected(make_database(like=database).url):
        yield chats


def tables_holding(*words):
    dumped = {table: json.dumps(rows, default=str, ensure_ascii=False).lower() for table, rows in every_row().items()}
    return {table for table, text in dumped.items() if any(word.lower() in text for word in words)}


def capture(*arguments):
    with story.with_model():
        return succeed("capture", *arguments, "--json").json


def counts():
    assert Skill.objects.get(pk="deps").open_issues == Issue.objects.filter(status="open").count()
    return dict(Issue.objects.values_list("title", "count"))


def test_a_quote_leaves_every_table(chats):
    LogEntry.objects.log_actions(User.objects.create(username="ada").pk, Issue.objects.all(), action_flag=2)
    assert tables_holding("Okapi") >= {
        *("issues", "tracker_message", "tracker_correction", "tracker_proposal", "tracker_proof"),
        *("tracker_proposalitem", "tracker_skillversion", "tracker_modelreply", "django_admin_log"),
    }
    result = succeed("forget", "--quote", "the  OKAPI client", "--json").json
    assert result["deleted"] == {"conversations": 0, "messages": 1, "corrections": 1, "issues": 1}
    assert tables_holding("Okapi") == set()
    assert counts() == {"Always use pnpm here": 2, "Commit the lockfile with every upgrade": 1}
    assert any(place.endswith("deps/SKILL.md.") for place in result["out_of_reach"])


def test_an_issue_with_other_evidence_stays_in_the_others_words(chats):
    succeed("forget", "--quote", "Zanzibar")
    assert tables_holding("Zanzibar", "contract forbids") == set()
    issue = Issue.objects.get(title="Always use pnpm here")
    assert (issue.count, issue.why_closed, f'"{story.PNPM}"' in issue.what_to_change) == (1, "proven", True)


def test_a_conversation_goes_with_all_that_came_of_it(chats):
    own_words = ("Zanzibar", "Okapi", "checkout-widgets", "checkout page", "☺")
    succeed("forget", "--conversation", "session-checkout")
    assert tables_holding(*own_words) == set()
    assert counts() == {"Always use pnpm here": 1, "Commit the lockfile with every upgrade": 1}
    chats["checkout"].user("and the Okapi docs too").agent("Zanzibar it is.")
    assert capture()["messages"] == 0
    assert tables_holding(*own_words) == set()


def test_a_saved_change_can_still_be_undone(chats):
    succeed("forget", "--conversation", chats["checkout"].path)
    succeed("apply", "--undo", Proposal.objects.get(state="saved").pk)
    assert "okapi" not in (Path.home() / ".claude/skills/deps/SKILL.md").read_text().lower()


def test_a_project_goes_and_stays_out(chats):
    journal = Project.objects.get(name="journal")
    learning = Learning.objects.create(key="k", project=journal, title="The lockfile again")
    figures = dict.fromkeys(("times", "projects", "products", "preventability", "score", "rank"), 1)
    pattern = Pattern.objects.create(run=PatternRun.objects.create(), name="A stale lockfile", **figures)
    PatternEvidence.objects.create(pattern=pattern, learning=learning)
    succeed("forget", "--project", "journal")
    story.chat(Path.home(), "archive", story.LOCKS, project="journal")
    assert capture()["messages"] == 0
    assert tables_holding("lockfile", "blog-widgets", "archive-widgets") == set()
    assert counts() == {"Always use pnpm here": 2, "Pin the okapi client to an exact version": 1}


@pytest.mark.parametrize("reading", ["the rest of the file", "a copy from the top"])
def test_a_forgotten_message_does_not_return_as_context(database, home, reading):
    story.write_files(home)
    chat = story.chat(home, "last", "my passphrase is purple heron lantern")
    capture()
    succeed("forget", "--quote", "purple heron lantern")
    if reading == "a copy from the top":
        chat.path = chat.path.rename(chat.path.with_name("moved.jsonl"))
        assert capture()["messages"] == 0
        assert tables_holding("heron") == set()
    chat.user("carry on with the page")
    assert capture()["messages"] == 1
    assert tables_holding("heron") == set()


def test_a_fork_keeps_its_own_words_and_none_of_its_parents(database, home):
    parent = story.write_files(home)["basket"]
    capture()
    fork = ClaudeChat(parent.path.with_name("fork.jsonl"), cwd=parent.cwd, session="session-fork")
    fork.path.write_text(parent.path.read_text().replace("session-basket", "session-fork"))
    fork.user("now the footer")
    capture()
    assert "session-fork" in succeed("forget", "--conversation", "session-basket").out
    left = Message.objects.get(conversation__native_id="session-fork")
    assert (left.text, left.context["prev_user"], left.context["prev_assistant"]) == ("now the footer", "", "")
    assert tables_holding("basket-widgets", "basket page") == set()


def test_merged_issues_survive_on_their_own_evidence(database):
    first, second = make_issue(title="Ask Marguerite first"), make_issue(title="Ask the owner first")
    make_correction(first, "ask Marguerite before you merge", title=first.title, expected=first.expected)
    make_correction(second, "ask the owner before you merge")
    issues.merge(second, first, actor="ada")
    succeed("forget", "--quote", "Marguerite")
    assert (tables_holding("Marguerite"), counts()) == (set(), {"Ask the owner first": 1})


def test_words_in_an_issue_filed_by_hand_are_erased_in_place(database):
    make_issue(title="Mail Marguerite the report", base_count=1)
    succeed("forget", "--quote", "marguerite")
    assert counts() == {"Mail [forgotten] the report": 1}


@sqlite_only
def test_no_byte_is_left_in_the_data_folder_or_beside_the_database(chats):
    folder, database = data_folder(), database_file()
    (folder / "briefing.md").write_text(f"- {story.WHY}\n")
    succeed("forget", "--quote", "Zanzibar")
    files = [*database.parent.glob(f"{database.name}*"), *folder.rglob("*")]
    assert [path.name for path in files if path.is_file() and b"zanzibar" in path.read_bytes().lower()] == []


def test_a_dry_run_and_a_refusal_change_nothing(chats, command, monkeypatch):
    before = every_row()
    assert (
        "Would forget 1 conversation, 4 messages" in succeed("forget", "--conversation", "session-ch", "--dry-run").out
    )
    monkeypatch.setattr("tracker.forgetting.selection.MOST_MESSAGES", 2)
    refusals = {
        ("--quote", "no"): (2, "at least 4 characters"),
        ("--quote", ""): (2, "empty"),
        ("--quote", "add a package"): (1, "Add --all"),
        ("--quote", "never said"): (1, "Nothing stored holds"),
        ("--conversation", "session-"): (1, "3 conversations start with"),
        ("--conversation", "99"): (1, "No conversation"),
        ("--project", "nowhere"): (1, "no project"),
        ("--project", str(Path.home() / "jornal")): (1, "no project"),
        ("--project", str(Path.home())): (1, "is a folder of projects"),
    }
    for arguments, (code, cause) in refusals.items():
        result = command("forget", *arguments)
        assert (result.code, cause in result.err) == (code, True), result.err
    assert every_row() == before
    assert Conversation.objects.count() == 3 and Correction.objects.count() == 4


@pytest.mark.parametrize(
    ("quote", "text", "erased"),
    [
        ("use a|b here", "| Use a\\|b here. |", "| [forgotten]. |"),
        ("ask Ada first", "references/ask-ada-first.md", "references/[forgotten].md"),
        ("one\ntwo three", '{"text": "one\\ntwo three"}', '{"text": "[forgotten]"}'),
        ("one two three four five sixteen seven", "Said: one two three four five six…", "Said: [forgotten]…"),
        ("one two three four five six", "one two three four five nine", "one two three four five nine"),
        ("one two three four five six", "one two three four five", "one two three four five"),
        ("秘密の計画", "これは秘密の計画です", "これは[forgotten]です"),
        ("🙈🙉🙊🙈", "see 🙈🙉🙊🙈", "see [forgotten]"),
        ("forgot", "[forgotten] I forgot", "[forgotten] I [forgotten]"),
    ],
)
def test_a_copy_is_known_however_it_was_reshaped(quote, text, erased):
    assert Eraser([quote]).erase(text) == erased
