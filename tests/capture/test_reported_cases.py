"""Faults reported against similar tools, through the whole pipeline with the real local judge."""

import shutil

import pytest

from tests.factories import ClaudeChat, write_skill
from tracker.models import Issue, Message


def placed(report):
    return [(each["outcome"], each["skill"]) for each in report["findings"]]


def test_praise_and_plain_requests_file_nothing(workspace):
    workspace.chat("Perfect! Now add the export button", "Stop the dev server", "No rush, take your time")
    assert {"filed", "needs_skill"}.isdisjoint(workspace.outcomes())
    assert Message.objects.count() == 4


def test_a_correction_goes_to_the_skill_that_it_is_about(workspace):
    write_skill(workspace.skills, "deploy", "Deploy the service to production.")
    workspace.chat(skill="deploy").skill("changelog").agent("Added it.").user("no, changelog entries go newest first")
    assert placed(workspace.capture()) == [("filed", "changelog")]


def test_a_correction_is_not_forced_onto_the_only_skill(workspace):
    shutil.rmtree(workspace.skills)
    write_skill(workspace.skills, "pdf-forms", "Fill in PDF forms.")
    workspace.chat("no, always pin Helm chart versions", skill=None)
    assert placed(workspace.capture()) == [("needs_skill", None)]


@pytest.mark.parametrize("text", ["いや、そっちじゃなくて", "Nein, benutze pnpm statt npm", "нет, используй pnpm"])
def test_other_languages_are_counted_aloud(workspace, cli, text):
    workspace.chat(text)
    assert "1 message in a language that the local judge cannot read" in cli("capture").err


def test_remember_is_always_a_lasting_correction(workspace):
    workspace.chat("Remember: packages get upgraded on Tuesdays")
    assert placed(workspace.capture()) == [("filed", "deps")]


def test_a_correction_typed_mid_run_or_with_a_refusal_is_captured_once(workspace):
    chat = workspace.chat()
    typed = {"type": "queued_command", "commandMode": "prompt", "prompt": "remember: pin packages to exact versions"}
    chat.add("attachment", "", attachment=typed | {"origin": {"kind": "human"}})
    words = "remember: install packages with pnpm"
    chat.tool("Bash", {"command": "npm i"}, f"Rejected, the user said:\n{words}", error=True, userFeedback=words)
    assert [each["quote"] for each in workspace.capture()["findings"]] == [typed["prompt"], words]


def test_opposites_are_flagged_and_never_merged(workspace, cli):
    workspace.capture()
    for text in ("use pnpm not npm", "use npm not pnpm"):
        cli("record", text, "--skill", "deps")
    first, second = Issue.objects.order_by("pk")
    assert (first.conflicts_with, second.conflicts_with) == (second, first)


def test_the_way_round_a_hooks_refusal_is_no_lesson(cli, home):
    chat = ClaudeChat(home / ".claude/projects/shop/a.jsonl").user("add zod")
    chat.bash("npm install", "PreToolUse:Bash hook error: npm is not allowed, use pnpm instead", error=True)
    chat.bash("pnpm install").agent("Done.")
    cli("capture")
    assert list(Message.objects.values_list("kind", flat=True)) == ["typed"]
