import json

import pytest

from tests.transcripts.records import (
    SESSION,
    append,
    claude,
    claude_session,
    lines,
    only,
    queue,
    queued,
    reply,
    result,
    said,
    slash,
    use,
    user,
    write,
)
from tracker.transcripts import OWN_CALL_MARKER, read


def test_every_place_where_a_person_speaks_is_found_once(path):
    messages = only(write(path, *claude_session())).messages
    assert [(message.line, message.kind, message.text) for message in messages] == [
        (2, "typed", "Add the rye loaf to the menu"),
        (11, "queued", "prices in € please"),
        (13, "rejection", "never delete out"),
        (15, "command", "/menu sort by price"),
        (17, "typed", "no, cheapest first\nalways"),
    ]


def test_a_message_carries_its_context(path):
    message = only(write(path, *claude_session())).messages[2]
    assert (message.prev_user, message.prev_assistant) == ("prices in € please", "Rebuilding the menu.")
    assert message.prev_tools == ["Skill: menu", "Bash: make menu", "Bash: rm -r out"]
    assert (message.loaded, message.rejected_tool) == (["menu"], True)


def test_results_are_matched_to_calls_by_id(path):
    write(path, use("a", command="one"), use("b", "Fetch", depth=2), use("c", command="x"), result("b", "B", True))
    append(path, result("a", [{"type": "text", "text": "A"}]))
    calls = [(call.input, call.result, call.error) for call in only(path).tool_calls]
    assert calls == [("one", "A", False), ('{"depth": 2}', "B", True), ("x", None, False)]


@pytest.mark.parametrize(
    "record",
    [
        user("<task-notification>\n<summary>no, use pnpm</summary>\n</task-notification>\nRead the output file"),
        user("no, use pnpm", origin={"kind": "task-notification"}),
        user("no, use pnpm", isCompactSummary=True),
        user("This session is being continued from a previous conversation. no, use pnpm"),
        user("no, use pnpm", isMeta=True),
        user("no, use pnpm", isSidechain=True),
        user("no, use pnpm", sourceToolUseID="t1"),
        user("Stop hook feedback:\nno, use pnpm"),
        user("<bash-input>pnpm i</bash-input>"),
        user("<local-command-stdout>no, use pnpm</local-command-stdout>"),
        user("Correction Loop: 2 skills are ready for a rewrite"),
        user("Implement the following plan:\n\nno, use pnpm"),
        claude("attachment", attachment={"type": "hook_additional_context", "content": ["no, use pnpm"]}),
        {"type": "api-request-blob", "message": {"role": "user", "content": "no, use pnpm"}},
        queued("no, use pnpm", mode="task-notification"),
        result("t1", "a log in which the user said:\nno, use pnpm", True),
        result("t1", "Permission denied", True, toolDenialKind="user-rejected"),
        slash("model", "opus"),
        slash("clear"),
    ],
)
def test_what_a_program_wrote_is_not_a_message(path, record):
    reading = read(write(path, user("hello"), record))
    assert (said(reading), reading.warnings) == (["hello"], [])


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("/etc/hosts is wrong, use 127.0.0.1", None),
        ("never print the <system-reminder> tag", None),
        ("<div>is the wrong tag</div> here", None),
        ("<ide_selection>x = 1</ide_selection>rename it", "rename it"),
        ("rename it\n<system-reminder>Be brief</system-reminder>", "rename it"),
        ("rename it <system-reminder>Be brief</system-reminder>", "rename it"),
        ([{"type": "text", "text": "<ide_opened_file>a</ide_opened_file>"}, {"type": "text", "text": "go"}], "go"),
    ],
)
def test_a_prompt_is_kept_without_its_wrappers(path, written, words):
    assert said(write(path, user(written))) == [words or written]


def test_an_old_clients_queue_gives_what_was_delivered_mid_run(path):
    write(path, user("start"), queue("enqueue", '{"task_id":"a"}'), queue("enqueue", "use tabs"), queue("remove"))
    append(path, queue("remove"), reply("ok"), queue("enqueue", "later"), queue("dequeue"), user("later"))
    append(path, queue("enqueue", "taken back"), queue("popAll"), reply("done"))
    assert said(path) == ["start", "use tabs", "later"]


def test_only_a_written_answer_is_a_message(path):
    questions = [{"options": [{"label": "npm"}, {"label": "yarn"}]}]
    outcome = {"questions": questions, "answers": {"One?": "npm", "Many?": "npm, yarn", "Other?": "neither, pnpm"}}
    write(path, use("q", "AskUserQuestion"), result("q", "answered " * 900, toolUseResult=outcome))
    assert [(message.kind, message.text) for message in only(path).messages] == [("answer", "neither, pnpm")]


def test_an_interruption_marks_the_next_message(path):
    write(path, user("go"), user("[Request interrupted by user]"), user("not that file"), reply("ok"), user("thanks"))
    assert [message.interrupted for message in only(path).messages] == [False, True, False]


def test_skills_commands_and_subagents_are_loads_with_the_latest_last(path):
    write(path, slash("deploy"), use("a", "Task", subagent_type="reviewer"), use("b", "Agent", subagent_type="Explore"))
    append(path, use("c", "Skill", skill="missing"), result("c", "Unknown skill", True))
    append(path, slash("kit:changelog"), user("Base directory for this skill: /kit/changelog\n", isMeta=True))
    append(path, slash("new-builtin"), user("<local-command-stdout>ok</local-command-stdout>"), user("newest first"))
    transcript = only(path)
    assert [(load.name, load.path) for load in transcript.skill_loads] == [
        ("deploy", None),
        ("reviewer", None),
        ("kit:changelog", "/kit/changelog"),
    ]
    assert [message.loaded for message in transcript.messages] == [["deploy", "reviewer", "kit:changelog"]]


def test_a_subagents_file_is_skipped(path):
    assert read(write(path, user("Inspect the lockfile", isSidechain=True))).skip_reason == "subagent"


def test_a_headless_run_is_read_only_when_asked_for(path):
    skipped = read(write(path, user("Add it", entrypoint="sdk-cli", promptSource="sdk")))
    assert (skipped.skip_reason, skipped.transcripts) == ("headless", [])
    assert said(read(path, skipped.cursor, include_headless=True)) == ["Add it"]


def test_a_scripted_run_that_a_person_resumed_gives_the_persons_part(path):
    assert said(write(path, user("Add it", entrypoint="sdk-cli"), user("no", entrypoint="cli"))) == ["no"]


def test_our_own_model_call_is_skipped_even_with_headless_runs_included(path):
    write(path, user(f"{OWN_CALL_MARKER}\nJudge: no, use pnpm", entrypoint="sdk-cli"))
    assert read(path, include_headless=True).skip_reason == "own_call"


def test_a_fork_keeps_the_ids_of_the_messages_it_copied(path, tmp_path):
    original = user("no, use pnpm")
    fork = only(write(tmp_path / "fork.jsonl", original | {"sessionId": "b", "forkedFrom": {"sessionId": SESSION}}))
    assert (fork.forked_from, fork.messages[0].native_id) == (SESSION, original["uuid"])


def test_a_short_id_is_not_trusted_to_be_unique(path):
    assert only(write(path, user("hello") | {"uuid": "u1"})).messages[0].native_id is None


@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
def test_a_long_result_keeps_its_error_flag_and_a_remark_beside_it(path, separators):
    long = "a line of output\n" * 2000
    remarked = result("c", long, toolUseResult={"stdout": long})
    remarked["message"]["content"].append({"type": "text", "text": "and use tabs"})
    records = [use("a"), result("a", long, toolUseResult={"stdout": long})]
    records += [use("b"), result("b", long + "the cause", True, toolUseResult=long), use("c"), remarked]
    path.write_text(lines(records, separators=separators))
    good, bad, _ = only(path).tool_calls
    assert (good.error, good.result[:16], good.result[-1]) == (False, "a line of output", "…")
    assert bad.error and bad.result.endswith("the cause") and len(bad.result) <= 2000
    assert said(path) == ["and use tabs"]


@pytest.mark.parametrize(
    "changed", [user("hello") | {"type": "human"}, claude("user", body="hello"), user([{"type": "new", "value": "x"}])]
)
def test_a_changed_format_is_a_warning_and_not_a_quiet_zero(path, changed):
    assert "format may have changed" in read(write(path, changed, reply("Hi"))).warnings[0]


@pytest.mark.parametrize(
    "opening",
    [
        user("<system_instruction>The user has attached plan.md</system_instruction>\n\n"),
        user("Implement the following plan:\n\n# Cart"),
        user([{"type": "image", "source": {}}]),
        user("<command-name>/init</command-name>"),
        user("Summary: the cart is half done.", isCompactSummary=True),
        user("<task-notification>done</task-notification>", origin={"kind": "task-notification"}),
    ],
)
def test_a_conversation_that_began_without_a_persons_words_is_no_warning(path, opening):
    first = read(write(path, opening, reply("On it.")))
    append(path, reply("Done."))
    assert (said(first), first.warnings, read(path, first.cursor).warnings) == ([], [], [])


def test_prompts_from_an_unknown_origin_are_a_warning(path):
    [warning] = read(write(path, user("use tabs", origin={"kind": "keyboard"}), reply("Hi"))).warnings
    assert "no human messages" in warning


def test_a_session_that_never_got_a_prompt_is_no_warning(path):
    assert read(write(path, slash("clear"))).warnings == []


def test_nulls_surrogates_and_bad_bytes_do_not_cost_a_message(path):
    odd = json.dumps(user([{"type": "text", "text": "a\ud83d b\0 c?", "id": None}])).encode().replace(b"?", b"\xff")
    path.write_bytes(odd + b"\n")
    (text,) = said(path)
    assert text.startswith("a\ufffd b\ufffd c")
