import pytest

from tests.factories import ClaudeChat, write_skill
from tests.judges.model.replies import answer, claim, finding_line, judging
from tests.llm.fakes import FakeModel, use_model
from tracker.llm import ModelError
from tracker.models import Correction

SECRET = "ghp_" + "a1B2c3" * 6


def decide(message):
    if "failed" in message:
        return answer(claim("", title="Install with pnpm", skill="deps", cause="npm cannot read workspace links."))
    return answer(claim("pnpm", title="Use pnpm", skill="deps")) if "pnpm" in message["text"] else answer()


@pytest.fixture
def model(monkeypatch):
    return use_model(monkeypatch, FakeModel(judge=judging(decide), written=finding_line("Always use pnpm")))


@pytest.fixture
def chat(home):
    write_skill(home / ".claude/skills", body="# Deps\n\nAlways use pnpm.\n")
    return ClaudeChat(home / ".claude/projects/shop/a.jsonl", cwd=home / "shop").user("add lodash").skill("deps")


def test_an_ignored_rule_is_filed_with_its_line_and_nothing_private_is_sent(cli, model, chat, home):
    chat.bash(f"cd {home}/shop && npm install").agent(f"Done with {SECRET}.").user(f"pnpm! not {SECRET}")

    [finding] = cli("capture", "--json").json["findings"]

    assert (finding["outcome"], finding["skill"], finding["title"]) == ("filed", "deps", "Use pnpm")
    assert Correction.objects.get().written_rule == "Always use pnpm."
    assert not any(private in request.prompt for request in model.requests for private in (SECRET, str(home)))


def test_a_run_that_fails_half_way_is_finished_without_reading_again(cli, model, chat):
    chat.agent("Done.").user("pnpm, surely")
    model.by_task["written"] = [ModelError("out of ink"), finding_line("pnpm")]

    failed, finished = cli("capture"), cli("capture", "--json")

    assert (failed.code, "out of ink" in failed.err) == (1, True)
    assert [finding["outcome"] for finding in finished.json["findings"]] == ["filed"]
    assert len(model.asked("judge")) == 1


def test_a_recovered_failure_waits_for_review(cli, model, chat):
    chat.bash("npm install", "EUNSUPPORTEDPROTOCOL workspace:*", error=True).bash("pnpm install")
    [finding] = cli("capture", "--json").json["findings"]
    assert (finding["kind"], finding["outcome"]) == ("reality", "review")
