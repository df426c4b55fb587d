import json
import shutil
import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.capture.pipeline import PNPM
from tracker.capture import sources
from tracker.models import CaptureRun, Conversation, Correction, Issue, Message, Skill, SkillUse
from tracker.watches.log import logs_of

pytestmark = pytest.mark.usefixtures("judge")


def fork(chat):
    session, path = str(uuid.uuid4()), chat.path.with_name(f"fork-{chat.path.name}")
    path.write_text(chat.path.read_text().replace(chat.session, session))
    return type(chat)(path, cwd=chat.cwd, session=session, start=chat.clock)


def test_a_second_run_adds_nothing(workspace):
    workspace.chat(PNPM)
    first, second = workspace.capture(), workspace.capture()
    assert (first["conversations"], first["messages"], len(first["findings"])) == (1, 2, 1)
    assert (second["conversations"], second["messages"], second["findings"], second["unchanged"]) == (0, 0, [], 1)


def test_only_the_new_part_of_a_growing_file_is_judged(workspace, judge):
    chat = workspace.chat("looks fine")
    workspace.capture()
    judge.seen.clear()
    chat.agent("Installed with npm.").user(PNPM)
    report = workspace.capture()
    assert judge.seen == [PNPM]
    assert report["findings"][0]["line"] == len(chat.path.read_text().splitlines())


def test_a_fork_and_a_copied_file_count_once(workspace):
    chat = workspace.chat(PNPM).bash("pnpm add lodash")
    fork(chat).agent("Again with npm.").user(PNPM)
    shutil.copy(chat.path, workspace.chats / "copy.jsonl")
    assert sorted(workspace.outcomes()) == ["filed", "repeat"]
    assert Issue.objects.get().count == 1
    assert SkillUse.objects.count() == 1
    done = [action.text for log in logs_of(Conversation.objects.all()) for action in log.actions if not action.copied]
    assert done.count("pnpm add lodash") == 1


def test_another_machine_reading_the_same_file_adds_nothing(workspace, home, monkeypatch):
    workspace.chat(PNPM)
    workspace.capture()
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(home / "other"))
    assert workspace.capture()["findings"] == []
    assert Message.objects.count() == 2


def test_reading_on_several_cores_gives_the_same_result(workspace, monkeypatch):
    workspace.chat(PNPM)
    workspace.chat("thanks", PNPM)
    (workspace.chats / "other.jsonl").write_text('{"temperature": 21}\n')

    def found():
        report = workspace.capture("--dry-run", "--explain")
        return report["skipped"], [(each["path"], each["line"], each["outcome"]) for each in report["findings"]]

    on_one_core = found()
    monkeypatch.setattr(sources, "PARALLEL_FROM", 0)
    assert found() == on_one_core


def test_a_pasted_copy_of_a_conversation_counts_once(workspace, home):
    workspace.chat(PNPM)
    workspace.capture()
    pasted = home / "chat.txt"
    pasted.write_text(f"User: add lodash\n\nAssistant: Done.\n\nUser: {PNPM}\n")
    assert workspace.capture(pasted)["messages"] == 0


def test_a_pasted_chat_that_lost_its_start_and_grew_is_the_same_occasion(workspace, home):
    reply = (
        "I ran npm install lodash, which added it to package.json and wrote a new package-lock.json beside it for you."
    )
    middle = f"User: add lodash\nAssistant: {reply}\nUser: {PNPM}\nAssistant: Done.\n"
    (home / "a.txt").write_text(f"User: hello\nAssistant: Hello.\n{middle}")
    (home / "b.txt").write_text(f"{middle}User: now add zod\nAssistant: Added.\n")
    workspace.capture(home / "a.txt")
    workspace.capture(home / "b.txt")
    assert Message.objects.filter(text=PNPM).count() == 1
    assert Message.objects.values("conversation__occasion").distinct().count() == 1


def test_a_rewritten_file_is_noticed_and_counted_once(workspace):
    chat = workspace.chat("first thought", PNPM)
    workspace.capture()
    chat.path.write_text("".join(chat.path.read_text().splitlines(keepends=True)[1:]))
    chat.agent("Done.").user("one more thing")
    report = workspace.capture()
    assert report["messages"] == 1
    assert any("rewritten" in warning for warning in report["warnings"])


def test_a_damaged_line_and_an_unknown_file_cost_nothing_else(workspace):
    chat = workspace.chat()
    with chat.path.open("a") as file:
        file.write('{"type": "user", "mess\n')
    chat.user(PNPM)
    (workspace.chats / "other.jsonl").write_text('{"temperature": 21}\n')
    report = workspace.capture()
    assert (report["bad_lines"], len(report["findings"])) == (1, 1)
    assert [entry["path"] for entry in report["skipped"]] == [str(workspace.chats / "other.jsonl")]


def test_a_missing_file_is_named_after_the_rest_is_done(workspace, home):
    chat = workspace.chat(PNPM)
    report = workspace.capture(home / "gone.jsonl", chat.path, code=1)
    assert report["skipped"] == [{"path": str(home / "gone.jsonl"), "reason": "No such file or directory"}]
    assert len(report["findings"]) == 1


def test_subagent_files_are_counted_with_their_reason(workspace, cli):
    chats = [workspace.chat("hello") for _ in range(4)]
    folder = workspace.chats / chats[0].session / "subagents"
    folder.mkdir(parents=True)
    for number in range(46):
        text = chats[0].path.read_text().replace('"isSidechain": false', '"isSidechain": true')
        (folder / f"agent-{number}.jsonl").write_text(text)
    assert "4 read, 46 skipped (46 subagent)" in cli("capture").out


def test_headless_runs_are_read_once_the_flag_is_given(workspace):
    chat = workspace.chat(PNPM)
    records = [json.loads(line) | {"entrypoint": "sdk-cli"} for line in chat.path.read_text().splitlines()]
    unattended = [{key: value for key, value in each.items() if key != "origin"} for each in records]
    chat.path.write_text("".join(json.dumps(each | {"promptSource": "sdk"}) + "\n" for each in unattended))
    assert workspace.capture()["skipped"][0]["reason"] == "headless"
    assert workspace.outcomes("--include-headless") == ["filed"]


def test_since_leaves_older_messages_for_a_later_run(workspace):
    chat = workspace.chat(PNPM, start=timezone.now() - timedelta(days=9))
    chat.clock = timezone.now() - timedelta(hours=1)
    chat.user("something new")
    assert workspace.capture("--since", "2d")["messages"] == 1
    assert workspace.outcomes() == ["filed"]


def test_an_excluded_project_is_left_out_until_it_is_included(workspace, cli):
    workspace.chat(PNPM, cwd=workspace.project / "web")
    cli("config", "exclude", workspace.project)
    assert workspace.capture()["skipped"][0]["reason"] == "excluded"
    assert not Conversation.objects.exists()
    cli("config", "include", workspace.project)
    assert workspace.outcomes() == ["filed"]


def test_secrets_are_redacted_everywhere(workspace, judge):
    secret = "ghp_" + "a1B2c3D4e5" * 4
    workspace.chat().bash(f"curl -H 'Authorization: {secret}'", secret, error=True).agent(secret).user(f"use {secret}")
    report = workspace.capture("--explain")
    stored = [
        report,
        judge.seen,
        list(Message.objects.values()),
        [action.command for log in logs_of(Conversation.objects.all()) for action in log.actions],
    ]
    assert secret not in str(stored)


def test_the_evidence_outlives_its_transcript(workspace):
    chat = workspace.chat(PNPM)
    workspace.capture()
    chat.path.unlink()
    workspace.capture()
    correction = Issue.objects.get().corrections.get()
    assert (correction.quote, correction.context["prev_user"]) == (PNPM, "add lodash")


def test_a_dry_run_reports_and_stores_nothing(workspace, home):
    workspace.chat(PNPM)
    assert workspace.outcomes("--dry-run", "--skills", workspace.project) == ["filed"]
    assert not any(model.objects.exists() for model in (Message, Correction, Skill, CaptureRun))
    assert not (home / "data" / "settings.json").exists()


def test_explain_gives_a_finding_for_every_message(workspace):
    workspace.chat(PNPM, "thanks")
    assert workspace.outcomes("--explain") == ["none", "filed", "none"]


def test_with_no_transcripts_it_says_where_it_looked(cli, home):
    assert str(home / ".claude" / "projects") in cli("capture").out


def test_a_dry_run_explains_what_was_captured_before(workspace):
    workspace.chat(PNPM)
    workspace.capture()
    found = workspace.capture("--dry-run", "--explain")["findings"]
    assert [(each["score"], each["reason"]) for each in found] == [(0.1, "already_captured"), (0.9, "already_captured")]


def test_surface_says_that_messages_are_unjudged(workspace, cli):
    workspace.chat(PNPM)
    workspace.capture("--no-judge")
    assert "2 messages not judged yet" in cli("surface").out
