import os

import pytest

from correctionloop.home import machine_id
from tests.llm.fakes import FakeModel, use_model
from tracker import language_model
from tracker.language_model import current_model, usage_summary
from tracker.llm import ModelError, Request, record
from tracker.llm.schemas import INTEGER
from tracker.models import Conversation, Message, SourceFile

REQUEST = Request("count", "Count.", "How many?", record(n=INTEGER))


def test_no_model_is_used_unasked():
    assert current_model() is None
    assert not language_model.has_chosen()


def test_a_reply_is_paid_for_once_across_runs(db, monkeypatch):
    use_model(monkeypatch, FakeModel({"n": 1}, {"n": 2}))
    assert [current_model().ask(REQUEST), current_model().ask(REQUEST)] == [{"n": 1}, {"n": 1}]
    assert usage_summary()["calls"] == 1


def test_a_fresh_call_another_model_and_a_purge_each_ask_again(db, monkeypatch):
    use_model(monkeypatch, FakeModel(*({"n": n} for n in range(4))))
    current_model().ask(REQUEST)
    assert current_model(reuse=False).ask(REQUEST) == {"n": 1}
    language_model.forget_replies()
    assert current_model().ask(REQUEST) == {"n": 2}
    monkeypatch.setenv("CORRECTIONLOOP_MODEL", "command:other")
    assert current_model().ask(REQUEST) == {"n": 3}


def test_a_bad_reply_is_counted_but_not_kept(db, monkeypatch):
    use_model(monkeypatch, FakeModel("prose", {"n": 1}))
    with pytest.raises(ModelError):
        current_model().ask(REQUEST)
    assert current_model().ask(REQUEST) == {"n": 1}
    assert (usage_summary()["calls"], usage_summary()["failed"]) == (2, 1)


def test_a_dry_run_needs_no_database(monkeypatch):
    use_model(monkeypatch, FakeModel({"n": 1}))
    assert current_model(record=False).ask(REQUEST) == {"n": 1}


def test_the_choice_and_budget_are_saved(cli):
    assert cli("model", "claude-cli:sonnet", "--budget", "50,000").code == 0
    state = cli("model", "--json").json
    assert (state["model"], state["budget"]) == ("claude-cli:sonnet", 50_000)
    state = cli("model", "none", "--budget", "0", "--json").json
    assert (state["model"], state["budget"]) == ("none", None)
    assert language_model.has_chosen()


def test_the_environment_overrides_the_saved_choice_and_says_so(cli, monkeypatch):
    monkeypatch.setenv("CORRECTIONLOOP_MODEL", "none")
    assert "overrides" in cli("model", "codex-cli").err
    assert current_model() is None


@pytest.mark.parametrize("arguments", [("gpt",), ("--budget", "lots"), ("--budget=-5",), ("gpt", "--budget", "9")])
def test_bad_arguments_exit_2_and_save_nothing(cli, arguments):
    assert cli("model", *arguments).code == 2
    assert (language_model.has_chosen(), language_model.current_budget()) == (False, 0)


@pytest.mark.skipif(os.name == "nt", reason="needs an executable with no extension")
def test_agents_on_path_are_offered_with_an_estimate(cli, home, monkeypatch):
    (home / "codex").touch(mode=0o755)
    monkeypatch.setenv("PATH", str(home))
    conversation = Conversation.objects.create(key="c")
    source = SourceFile.objects.create(key="s", machine=machine_id())
    for judge, step in (("local", "done"), ("", "pending"), ("claude-cli", "done")):
        Message.objects.create(key=f"m{judge}", conversation=conversation, source=source, judge=judge, step=step)

    out = cli("model").out

    assert "model codex-cli" in out
    assert "Claude Code is installed" not in out
    assert f"2 stored messages: about {2 * language_model.TOKENS_PER_MESSAGE:,} tokens" in out


def test_check_makes_one_call_and_reports_a_failure(cli, monkeypatch):
    use_model(monkeypatch, FakeModel({"ok": True}, ModelError("no sign-in")))
    assert "check: 1 call" in cli("model", "--check").out
    failed = cli("model", "--check")
    assert (failed.code, failed.err) == (1, "The model failed: no sign-in")
