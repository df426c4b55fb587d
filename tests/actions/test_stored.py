"""The log, from a transcript through capture and back."""

import shutil

import pytest
from django.urls import reverse

from correctionloop import home as data
from tests.transcripts.records import (
    SESSION,
    TOKEN,
    append,
    claude,
    codex_header,
    codex_prompt,
    codex_shell,
    reply,
    result,
    slash,
    use,
    user,
    write,
)
from tracker.actions.packing import unpack
from tracker.models import ActionLog, Conversation, Message, SourceFile, ToolLog
from tracker.predicates import evaluate, parse
from tracker.watches.log import hook_runs, log_of, logs_of, refusals

pytestmark = pytest.mark.django_db
OFF_MAIN = parse({"when": {"run": "git commit"}, "broken_if": {"branch": "main"}})
NO_PLUM = parse({"broken_if": {"write": "**", "text": "plum jam"}})


@pytest.fixture
def chats(home):
    return home / ".claude/projects/bakery"


@pytest.fixture
def capture(cli):
    def run(*arguments):
        done = cli("capture", "--no-judge", "--json", *arguments)
        assert done.code == 0, done.err
        return done.json

    return run


def call(number, name="Bash", output="", error=False, **arguments):
    call_id = f"toolu_{number:016}"
    return [use(call_id, name, **arguments) | {"gitBranch": "main"}, result(call_id, output, error)]


def timed(records, start=0):
    return [each | {"timestamp": f"2026-03-02T12:00:{start + n:02}.000Z"} for n, each in enumerate(records)]


def the_log(**options):
    return log_of(Conversation.objects.get(), **options)


def texts():
    return list((data.data_folder() / "written").glob("*"))


JAM = [
    user("write the recipe"),
    *call(1, "Write", file_path="/srv/bakery/a.md", content=f"plum jam {TOKEN}\n"),
    *call(2, command="cat > b.md <<E\nplum jam\nE\necho plum jam > c.md"),
    reply("The plum jam is written."),
]


def test_a_predicate_runs_after_the_transcript_is_gone(chats, capture):
    write(chats / "a.jsonl", slash("release", "now"), *call(1, command="git commit -m x"), reply("Done."))
    capture()
    shutil.rmtree(chats)
    assert [(each.kind, each.skill) for each in the_log().actions] == [
        ("said", ""),
        ("run", "release"),
        ("end", "release"),
    ]
    assert evaluate(OFF_MAIN, the_log().actions).call == "git commit -m x"


def test_the_text_of_files_stays_on_this_machine_and_is_redacted(chats, capture):
    write(chats / "a.jsonl", *JAM)
    capture()
    stored = [(each.command, each.text, each.words) for each in unpack(bytes(ActionLog.objects.get().packed))]
    assert "plum" not in repr(stored)
    assert [hit.action.text for hit in evaluate(NO_PLUM, the_log().actions).hits][0] == "plum jam [REDACTED]\n"
    texts()[0].unlink()
    assert evaluate(NO_PLUM, the_log().actions).outcome == "unknown"


def test_a_dry_run_writes_no_text(chats, capture):
    write(chats / "a.jsonl", *JAM)
    capture("--dry-run")
    assert not texts()


def test_a_growing_transcript_keeps_its_place_and_gets_late_results(chats, capture):
    started, refused = call(2, command="npm i", output="PreToolUse:Bash hook error: use pnpm", error=True)
    path = write(chats / "a.jsonl", user("go"), *call(1, command="git switch -c fix"), started)
    capture()
    append(path, refused, *call(3, command="git commit"))
    capture()
    assert [each.shown() for each in the_log().actions] == ["go", "git switch -c fix", "npm i", "git commit"]
    assert evaluate(OFF_MAIN, the_log().actions).outcome == "kept"
    assert [(action.text, action.reason) for _, action in refusals(Conversation.objects.all())] == [
        ("npm i", "use pnpm")
    ]


def test_hooks_that_ran_are_counted_once_however_often_the_file_is_copied(chats, capture):
    warning = {"type": "hook_system_message", "hookEvent": "PreToolUse", "content": "**[review-first]**\nReview it."}
    ran = [
        claude("attachment", attachment=warning),
        claude("attachment", attachment={"type": "hook_success", "hookEvent": "Stop", "command": "lint.sh"}),
        claude("system", subtype="stop_hook_summary", hookInfos=[{"command": "lint.sh"}]),
    ]
    shutil.copy(write(chats / "a.jsonl", user("go"), *call(1, command="ls"), *ran), chats / "b.jsonl")
    capture()
    assert hook_runs(Conversation.objects.all()) == {"hookify:review-first": 1, "lint.sh": 1}


def test_a_fork_inherits_what_came_before_without_counting_it(chats, capture):
    shared = timed([user("go"), *call(1, command="pytest && git push")])
    write(chats / "a.jsonl", *shared)
    capture()
    write(chats / "b.jsonl", *(each | {"sessionId": "fork"} for each in shared + timed(call(2, command="git push"), 9)))
    capture()
    tested = parse({"when": {"run": "git push"}, "unless_earlier": {"run": "pytest"}})
    outcomes = [evaluate(tested, log.actions) for log in logs_of(Conversation.objects.all())]
    assert [[chance.outcome for chance in each.chances] for each in outcomes] == [["kept"], ["kept"]]


@pytest.mark.parametrize("subagent_first", [True, False])
def test_a_subagents_actions_count_for_its_parent(chats, capture, subagent_first):
    def parent():
        write(chats / "a.jsonl", *timed([slash("ship", "it"), *call(1, "Agent", subagent_type="engineer")]))

    def subagent():
        records = timed([user("Commit it"), *call(2, command="git commit")], 5)
        write(chats / SESSION / "subagents/agent-1.jsonl", *(each | {"isSidechain": True} for each in records))

    for step in (subagent, parent) if subagent_first else (parent, subagent):
        step()
        capture()
        assert step is subagent or the_log().partial
    capture()
    (hit,) = evaluate(OFF_MAIN, the_log().actions).hits
    assert (hit.action.subagent, hit.action.skill, the_log().partial) == (True, "ship", False)
    assert [message.text for message in Message.objects.all()] == ["/ship it"]


def test_a_codex_subagent_counts_for_its_thread(home, capture):
    child = codex_header(id="child", session_id=SESSION, thread_source="subagent", git={"branch": "main"})
    write(home / ".codex/sessions/1.jsonl", child, *codex_shell("call_000000000001", "git commit", "ok"))
    write(home / ".codex/sessions/2.jsonl", codex_header(), *codex_prompt("ship it"))
    assert capture()["messages"] == 1
    assert evaluate(OFF_MAIN, the_log().actions).outcome == "broken"


def test_rows_of_the_first_release_are_unknown_until_their_transcript_fills_them_in(chats, capture):
    write(chats / "a.jsonl", user("go"), *call(1, command="git commit"))
    capture()
    ActionLog.objects.all().delete()
    SourceFile.objects.update(actions_read=False)
    old = {"id": f"toolu_{1:016}", "line": 2, "at": None, "tool": "Bash", "input": "git commit", "error": False}
    ToolLog.objects.create(conversation=Conversation.objects.get(), calls=[old])
    assert evaluate(OFF_MAIN, the_log().actions).outcome == "unknown"
    assert capture()["messages"] == 0
    assert (evaluate(OFF_MAIN, the_log().actions).outcome, ToolLog.objects.count()) == ("broken", 0)


def test_a_damaged_log_is_partial_rather_than_an_error(chats, capture):
    write(chats / "a.jsonl", *JAM)
    capture()
    texts()[0].write_bytes(b"half")
    assert evaluate(NO_PLUM, the_log().actions).outcome == "unknown"
    ActionLog.objects.update(packed=b"half")
    assert (the_log().partial, the_log().known) == (True, False)


@pytest.mark.parametrize("order", [(2, 3, 4), (4, 2, 3)])
def test_a_pasted_chat_saved_again_with_another_turn_is_heard_once(tmp_path, capture, order):
    turns = ["User: add zod\nAssistant: npm i zod", "User: no, use pnpm\nAssistant: Yes.", "User: ok\nAssistant: Bye."]
    turns.append("User: one more")
    for length in order:
        (tmp_path / f"{length}.txt").write_text("\n".join(turns[:length]))
        capture(str(tmp_path / f"{length}.txt"))
    (tmp_path / "other.txt").write_text("\n".join(turns[:2]).replace("npm i zod", "yarn add zod"))
    assert Message.objects.count() == 4
    assert len(set(Conversation.objects.values_list("occasion"))) == 1
    capture(str(tmp_path / "other.txt"))
    assert Message.objects.filter(text="no, use pnpm").count() == 2


def test_forgetting_a_conversation_removes_its_log_and_texts(chats, capture, cli):
    write(chats / "a.jsonl", *JAM)
    capture()
    assert cli("forget", "--conversation", SESSION).code == 0
    assert (ActionLog.objects.count(), texts()) == (0, [])


def test_forgetting_words_erases_them_from_commands_and_texts(chats, capture, cli):
    write(chats / "a.jsonl", *JAM, *call(3, command="git commit -m plum jam"))
    capture()
    assert cli("forget", "--quote", "plum jam").code == 0
    left = [(each.command, each.text, each.words) for each in the_log().actions]
    assert ("plum" in repr(left), "[forgotten]" in repr(left)) == (False, True)


@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_back_the_log_with_its_texts(chats, capture, cli, tmp_path):
    write(chats / "a.jsonl", *JAM)
    capture()
    assert cli("backup", str(tmp_path / "b.zip")).code == 0
    Conversation.objects.all().delete()
    texts()[0].unlink()
    assert cli("restore", str(tmp_path / "b.zip"), "--replace").code == 0
    assert evaluate(NO_PLUM, the_log().actions).outcome == "broken"


def test_the_conversations_page_shows_what_followed_each_message(chats, capture, admin_client):
    write(
        chats / "a.jsonl", user("go"), *call(1, command="npm i '<b>'", output="Tool execution blocked: no", error=True)
    )
    capture()
    page = admin_client.get(reverse("admin:tracker_conversation_change", args=[Conversation.objects.get().pk])).text
    assert all(words in page for words in ("took 1 action<", "&lt;b&gt;", "Stopped by a hook"))
