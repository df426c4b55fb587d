import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from correctionloop.home import data_folder
from correctionloop.live import catching_up, quick_json
from correctionloop.unattended.launch import agent_command
from tests.agents.live_helpers import (
    NO_STASH,
    ON_MAIN,
    TESTS_FIRST,
    TESTS_LAST,
    Chat,
    checkout,
    go_live,
    through_shell,
    wired,
)
from tests.factories import ClaudeChat
from tracker import predicates
from tracker.actions import Action, Walker
from tracker.agents.live import approved
from tracker.models import Firing
from tracker.watches.firings import take_in

CLIENTS = ["claude", "codex", "gemini"]


def interactive_codex(shop):
    (transcript := shop / "rollout.jsonl").write_text('{"type":"session_meta","payload":{"originator":"codex-tui"}}\n')
    return Chat(shop, "codex", transcript_path=str(transcript))


@pytest.mark.parametrize("client", CLIENTS)
def test_block_refuses_the_mistake_with_the_approved_wording_and_lets_the_right_way_through(shop, client):
    go_live(shop, ON_MAIN, expected="Run git switch -c first")
    chat = Chat(shop, client)
    assert chat.run("git add . && git commit -m x") == "deny"
    assert chat.reason.startswith("Correction Loop: Work on a feature branch. Run git switch -c first.\n")
    assert "watch" not in chat.reason
    assert chat.run("git add . && git commit -m x") == "deny"
    assert chat.run("git switch -c fix && git commit -m x") is None
    assert chat.run("echo 'git commit'") is None


def test_a_watch_holds_in_its_own_project_and_its_clones_only(shop, home):
    go_live(shop, NO_STASH)
    clone = checkout(home / "clone", remote="git@example.com:Acme/shop.git")
    other = checkout(home / "other", remote="https://example.com/acme/other.git")
    (shop / "src").mkdir()
    assert [Chat(folder).run("git stash") for folder in (shop / "src", clone, other)] == ["deny", "deny", None]
    assert Chat(shop).run("cd ../other && git stash") is None


def test_an_exception_for_a_command_follows_prompts_skills_and_subagents(shop):
    go_live(shop, ON_MAIN)
    chat = Chat(shop)
    chat.run({"skill": "release"}, "Skill", agent_id="a")
    assert (chat.run("git commit -m v1", agent_id="a"), chat.run("git commit -m x")) == (None, "deny")
    chat.say("/release patch")
    assert (chat.run("git commit -m v1"), chat.run("git commit -m v1", agent_id="b")) == (None, None)


def test_remind_holds_the_first_chance_once_for_each_context(shop):
    go_live(shop, {"when": {"write": ["**/*.go"]}, "broken_if": {"judge": "It repeats a helper"}}, "remind")
    chat = Chat(shop)
    assert [chat.write(path) for path in ("a.md", "a.go", "a.go", "b.go")] == [None, "deny", None, None]
    assert [chat.write("c.go", agent_id="sub") for _ in range(2)] == ["deny", None]
    assert Chat(shop).write("a.go") == "deny"
    take_in()
    assert (Firing.objects.count(), Firing.objects.stopped().count()) == (3, 0)


def test_remind_with_no_when_waits_for_the_first_breach(shop):
    go_live(shop, NO_STASH, "remind")
    chat = Chat(shop)
    assert [chat.run(command) for command in ("git stash list", "git stash", "git stash")] == [None, "deny", None]


def test_parallel_calls_share_one_reminder(shop, home):
    go_live(shop, NO_STASH, "remind")
    chat, line = Chat(shop), wired(home)["PreToolUse"]
    payloads = [chat.payload("before", **chat.call("git stash")) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda payload: through_shell(line, payload), payloads))
    assert sorted((each.returncode, b"deny" in each.stdout, each.stderr) for each in answers) == [
        *[(0, False, b"")] * 7,
        (0, True, b""),
    ]


def test_ask_leaves_it_to_the_person_and_notes_their_answer(shop):
    go_live(shop, NO_STASH, "ask")
    chat = Chat(shop)
    assert [chat.run("git stash", allowed=answer) for answer in (False, True)] == ["ask", "ask"]
    take_in()
    assert list(Firing.objects.order_by("at").values_list("overruled", flat=True)) == [False, True]


def test_where_a_hook_cannot_ask_the_call_waits_for_the_persons_next_message(shop):
    go_live(shop, NO_STASH, "ask")
    for chat in (interactive_codex(shop), Chat(shop, "gemini")):
        assert [chat.run("git stash"), chat.run("git stash")] == ["deny", "deny"]
        chat.say("Correction Loop: a reason of our own")
        assert chat.run("git stash") == "deny"
        chat.say("yes, go on")
        assert [chat.run("git stash -u"), chat.run("git stash"), chat.run("git stash")] == ["deny", None, "deny"]


def test_ask_lets_a_headless_run_through_and_block_does_not(shop, monkeypatch):
    go_live(shop, NO_STASH, "ask")
    go_live(shop, ON_MAIN, title="Branch first")
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    (transcript := shop / "exec.jsonl").write_text('{"type":"session_meta","payload":{"originator":"codex_exec"}}\n')
    for chat in (Chat(shop), Chat(shop, "codex", transcript_path=str(transcript))):
        assert (chat.run("git stash"), chat.run("git commit")) == (None, "deny")
    take_in()
    assert Firing.objects.filter(effect="let_through").count() == 2


@pytest.mark.parametrize("client", ["claude", "gemini"])
def test_an_excuse_counts_when_joined_or_done_and_not_when_it_failed(shop, client):
    go_live(shop, TESTS_FIRST)
    chat = Chat(shop, client)
    assert chat.run("git push") == "deny"
    chat.run("pytest", fails=True)
    assert chat.run("git push") == "deny"
    assert Chat(shop, client).run("pytest -q && git push") is None
    chat.run("pytest")
    chat.run("pytest", fails=True)
    assert chat.run("git push") is None


def test_a_call_that_is_still_running_or_a_subagents_excuses(shop):
    go_live(shop, TESTS_FIRST)
    parallel, delegating = Chat(shop), Chat(shop)
    parallel.send("before", **parallel.call("pytest"))
    delegating.run("pytest", agent_id="sub")
    assert (parallel.run("git push"), delegating.run("git push")) == (None, None)


def test_a_call_that_we_refused_excuses_nothing(shop):
    go_live(shop, TESTS_FIRST)
    go_live(shop, NO_STASH, title="Never stash")
    chat = Chat(shop)
    assert (chat.run("pytest && git stash"), chat.run("git push")) == ("deny", "deny")


@pytest.mark.parametrize("client", CLIENTS)
def test_an_end_is_sent_back_once_and_again_only_after_new_work(shop, client):
    go_live(shop, TESTS_LAST)
    chat = Chat(shop, client)
    chat.send("before", **chat.call({"file_path": str(shop / "src/refused.py"), "content": ""}, "Write"))
    assert chat.end() is None
    chat.write("src/a.py")
    assert [chat.end(), chat.end(again=True), chat.end()] == ["block", None, None]
    chat.write("README.md")
    assert chat.end() is None
    chat.run("echo x > src/b.py")
    assert chat.end() == "block"
    chat.write("src/a.py")
    chat.run("pytest")
    assert chat.end() is None


def test_what_the_hook_cannot_know_never_blocks(shop, monkeypatch):
    go_live(shop, TESTS_FIRST)
    go_live(shop, ON_MAIN, title="Branch first")
    monkeypatch.setattr(catching_up, "LARGEST_TRANSCRIPT", 10)
    long = ClaudeChat(shop / "long.jsonl", cwd=shop).user("hello")
    for chat in (Chat(shop, source="fork"), Chat(shop, source=None, transcript_path=str(long.path))):
        assert (chat.run("git push"), chat.run("git commit")) == (None, None)
    assert Chat(shop).run('git checkout "$BRANCH" && git commit') is None
    chat = Chat(shop)
    assert (chat.run("$CHECK"), chat.run("git push")) == (None, None)
    assert Chat(shop).run('cd "$THERE" && git commit') is None


def test_a_watch_switched_on_in_mid_conversation_reads_the_transcript_once(shop):
    go_live(shop, TESTS_FIRST)
    for earlier, expected in (("pytest", None), ("ls", "deny")):
        transcript = ClaudeChat(shop / f"{earlier}.jsonl", cwd=shop).user("ship it").tool("Bash", {"command": earlier})
        chat = Chat(shop, source=None, transcript_path=str(transcript.path))
        assert chat.run("git push") == expected
        transcript.path.write_text("changed")
        assert chat.run("git push") == expected


def test_the_hook_keeps_no_words_and_no_arguments(shop):
    go_live(shop, {"broken_if": {"run": ["curl"], "not": {"said": ["(?i)fetch"]}}}, "ask")
    chat = Chat(shop)
    chat.say("my hunter2 is private")
    assert chat.run("curl -u me:hunter2 --user=hunter2 https://hunter2.example") == "ask"
    chat.say("Fetch it, hunter2")
    assert chat.run("curl hunter2") is None
    assert not [path for path in approved.folder().rglob("*.json") if b"hunter2" in path.read_bytes()]


@pytest.mark.parametrize(
    "command",
    [
        "correctionloop watch 1 --live off",
        "uv run python manage.py watch 1 --liv=remind",
        "OURS live pause 1",
        "sh -c 'python -m correctionloop install claude --remove'",
        "rm -rf DATA",
        "echo {} > $CORRECTIONLOOP_HOME/live/watches.json",
        "sed -i /hook.py/d ~/.claude/settings.json",
        """python -c "open('HOME/.claude/settings.json', 'w')" """,
        """echo '{"disableAllHooks": true}' > .claude/settings.local.json""",
    ],
)
def test_an_agents_attempt_to_change_a_watch_is_put_to_the_person(shop, home, command, monkeypatch):
    go_live(shop, NO_STASH)
    command = command.replace("OURS", agent_command()).replace("DATA", str(data_folder())).replace("'HOME", f"'{home}")
    assert (Chat(shop).run(command), Chat(home).run(command)) == ("ask", "ask")
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    assert Chat(shop).run(command) == "deny"


def test_looking_is_no_attempt_but_editing_the_hooks_file_is(shop, home):
    go_live(shop, NO_STASH)
    chat = Chat(shop)
    harmless = ["correctionloop watch 1", "cat ~/.claude/settings.json", "git commit -m 'correctionloop watch --live'"]
    assert [chat.run(command) for command in harmless] == [None] * 3
    assert (chat.write(".vscode/settings.json"), chat.write(home / ".claude/settings.json")) == (None, "ask")


def damage_the_file():
    approved.path().write_text('{"watches": [')


def damage_the_state():
    for path in (approved.folder() / "conversations").iterdir():
        path.write_text("{half")


def fill_the_disk():
    (approved.folder() / "firings").write_text("nothing can be written below this")


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (damage_the_file, "is damaged"),
        (damage_the_state, "let a call through"),
        (fill_the_disk, "let a call through"),
        (lambda: shutil.rmtree(data_folder()), "approvals are gone"),
    ],
)
def test_a_fault_of_ours_lets_the_call_through_and_the_brief_says_so(shop, home, cli, fault, told):
    go_live(shop, ON_MAIN)
    chat = Chat(shop)
    fault()
    done = through_shell(wired(home)["PreToolUse"], chat.payload("before", **chat.call("git commit")))
    assert (done.returncode, done.stdout) == (0, b"")
    assert told in cli("brief").out
    assert cli("doctor").code == 1


@pytest.mark.parametrize("gone", ["hook.py", "python"])
def test_a_deleted_installation_does_not_exit_2_which_would_block(shop, home, cli, gone):
    go_live(shop, NO_STASH)
    settings_file = home / ".claude/settings.json"
    moved = "/gone/correctionloop/hook.py" if gone == "hook.py" else "/python-gone -I"
    settings_file.write_text(
        settings_file.read_text().replace("/correctionloop/hook.py" if gone == "hook.py" else " -I", moved)
    )
    assert through_shell(wired(home)["PreToolUse"], {}).returncode == 1
    assert "installation that is gone" in cli("doctor").out
    cli("install", "claude")
    assert "Claude Code" not in cli("doctor").out


def test_the_hook_imports_nothing_slow_and_opens_no_database(shop, home):
    go_live(shop, {"when": {"run": ["git commit"]}, "broken_if": {"text": ["(?i)wip"]}})
    chat = Chat(shop)
    line = wired(home)["PreToolUse"].replace(" -I ", " -X importtime -I ")
    done = through_shell(line, chat.payload("before", **chat.call('git commit -m "WIP"')))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert b'"deny"' in done.stdout
    assert not imported & {"django", "sqlite3", "socket", "json", "typing", "pathlib", "dataclasses"}


JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=3))


@given(st.dictionaries(st.text(), JSON, max_size=3))
def test_quick_json_agrees_with_json(value):
    assert quick_json.read_object(json.dumps(value, indent=1).encode()) == json.loads(quick_json.write(value)) == value


AGREEING = [
    ON_MAIN,
    NO_STASH,
    TESTS_FIRST,
    TESTS_LAST,
    {
        "when": {"run": ["git push"]},
        "if_earlier": {"write": ["src/**"]},
        "unless_earlier": [{"write": ["*.md"]}, {"run": ["pytest"]}],
    },
    {"broken_if": {"delete": ["src/**"], "not": {"said": ["(?i)remove"]}}},
    {"when": {"write": ["**/*.py"]}, "broken_if": {"text": ["print\\("]}},
    {"when": {"run": ["git commit"]}, "broken_if": {"commits": ["*.md"]}},
    {"when": {"run": ["git push"]}, "since": {"said": ["(?i)go on"]}, "unless_earlier": {"run": ["make test"]}},
    {"broken_if": {"tool": ["mcp__jira__*"]}},
]
COMMANDS = ["git commit -m x", "git stash", "git stash list", "pytest", "git push", "ls", "rm src/a.py", "git add a.md"]
COMMANDS += [
    "echo 'print(1)' > src/a.py",
    "sh -c 'git push'",
    "g'i't stash",
    "uv run pytest",
    "make $T",
    "echo x | tee a.md",
]
SCRIPTS = st.builds(
    str.join, st.sampled_from([" && ", "; "]), st.lists(st.sampled_from(COMMANDS), min_size=1, max_size=3)
)
STEPS = st.one_of(
    st.tuples(st.just("Bash"), SCRIPTS, st.booleans()),
    st.tuples(st.just("Write"), st.sampled_from(["src/a.py", "a.md"]), st.booleans()),
    st.tuples(st.sampled_from(["Skill", "mcp__jira__add"]), st.sampled_from(["release", "deps"]), st.just(False)),
    st.tuples(st.just("say"), st.sampled_from(["Remove it", "/release", "go on"]), st.just(False)),
)


def test_the_hook_and_the_record_agree_on_the_same_actions(shop):
    issue = go_live(shop, NO_STASH)
    now = approved.read()

    @settings(max_examples=80, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(AGREEING), st.lists(STEPS, max_size=8))
    def agree(predicate, steps):
        now.add(**now.for_issue(issue.pk) | {"predicate": predicate})
        now.save()
        chat, walker, log, refused = Chat(shop), Walker(str(shop), client="claude"), [], set()
        for number, (tool, what, fails) in enumerate(steps):
            if tool == "say":
                chat.say(what)
                walker.load(what) if what.startswith("/") else None
                log.append(Action("said", str(number), text=what))
                continue
            arguments = {"Bash": {"command": what}, "Write": {"file_path": str(shop / what), "content": "print(1)"}}
            given_input, call = arguments.get(tool, {"skill": what}), f"c{number}"
            if chat.run(given_input, tool, fails=fails, tool_use_id=call):
                refused.add(call)
            result = {"result": "failed" if fails else "ok", "refused_by": "hook" * (call in refused)}
            log += walker.call(tool, given_input, call=call, branch="main", **result)
        if chat.end():
            refused.add("end")
        outcome = predicates.evaluate(predicates.parse(predicate), [*log, walker.end("end")])
        assert {hit.action.call for hit in outcome.hits} == refused

    agree()
