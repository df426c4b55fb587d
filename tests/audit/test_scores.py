from datetime import timedelta

import pytest
from django.utils import timezone

from audit.models import ScoredRun
from audit.scores.history import record_run
from tests.audit.helpers import chat, reply
from tests.factories import ClaudeChat, make_skill
from tests.llm.fakes import FakeModel, use_model
from tracker.llm import ModelError
from tracker.skills import merge_skills


def record(cli, each, *flags):
    make_skill()
    return cli("audit", "record", "--skill", "deps", "--scores", ",".join([str(each)] * 5), *flags)


def surfaced(cli):
    return [(each["skill"], each["reasons"]) for each in cli("surface", "--json").json["candidates"]]


@pytest.mark.parametrize(
    ("after", "text"), [(8, "MOVED +10 (was 30/50)"), (6, "FLAT 0 (still 30/50)"), (5, "REGRESSED -5 (was 30/50)")]
)
def test_the_next_run_judges_the_fix(cli, after, text):
    assert "the next run will judge it" in record(cli, 6, "--fix-applied").out
    assert text in record(cli, after).out
    assert cli("audit", "verdict", "--skill", "deps").out == f"{text}, on 1 run before the fix and 1 after\n"


def test_with_no_fix_there_is_no_verdict(cli):
    record(cli, 6)
    record(cli, 9)
    assert cli("audit", "verdict", "--skill", "deps", "--json").json["verdict"] is None


def test_later_runs_add_to_the_basis_and_leave_the_verdict(cli):
    for each, *flags in [(5,), (6, "--fix-applied"), (8,), (2,), (2,)]:
        record(cli, each, *flags)
    verdict = cli("audit", "verdict", "--skill", "deps", "--json").json
    assert [verdict[key] for key in ("verdict", "delta", "runs_before", "runs_after")] == ["MOVED", 10, 2, 3]
    assert "(means 27.5 and 20.0)" in verdict["text"]
    assert cli("audit", "trend", "--skill", "deps", "--json").json["totals"] == [25, 30, 40, 10, 10]
    assert cli("audit", "show", "--skill", "deps", "--json").json["runs"][1]["fix_verdict"]["delta"] == 10


@pytest.mark.parametrize(
    "scores", ["1,2,3,4", "1,2,3,4,5,6", "1,2,3,4,x", "1,2,3,4,5.5", "0,2,3,4,5", "1,2,3,4,11", "", "1,2,,4,5"]
)
def test_bad_scores_exit_2(cli, scores):
    make_skill()
    assert (cli("audit", "record", "--skill", "deps", "--scores", scores).code, ScoredRun.objects.count()) == (2, 0)


def test_an_unknown_skill_is_refused(cli):
    assert "no skill named nope" in cli("audit", "trend", "--skill", "nope").err


def test_a_regression_surfaces_until_the_score_recovers(cli):
    record(cli, 7, "--fix-applied")
    record(cli, 5)
    record(cli, 6)
    assert surfaced(cli) == [("deps", ["regressed"])]
    record(cli, 7)
    assert surfaced(cli) == []


def test_a_go_is_an_applied_fix_and_no_run_of_its_own(shop):
    shop.ok("audit", "record", "--skill", "deps", "--scores", "6,6,6,6,6")
    shop.saved()
    waiting = shop.ok("audit", "verdict", "--skill", "deps")
    assert (waiting["verdict"], waiting["pending_fix"]) == (None, True)
    assert shop.ok("audit", "record", "--skill", "deps", "--scores", "7,7,7,7,7")["verdict"]["verdict"] == "MOVED"


def test_an_import_keeps_its_verdict_and_adds_nothing_twice(db):
    skill, then = make_skill(), timezone.now() - timedelta(days=9)
    for _ in range(2):
        record_run(skill, [6] * 5, actor="import", source="a", ran_at=then, verdict_delta=-3)
        record_run(skill, [7] * 5, actor="import", source="b", ran_at=then)
    assert [(run.verdict, run.delta) for run in ScoredRun.objects.order_by("pk")] == [("REGRESSED", -3), ("", None)]


def test_scores_follow_a_merged_skill(cli):
    record(cli, 6)
    merge_skills(make_skill("packages"), make_skill(), actor="tester")
    assert cli("audit", "trend", "--skill", "packages", "--json").json["totals"] == [30]


def test_with_no_model_a_run_shows_facts_and_invents_no_score(shop):
    result = shop.ok("audit", "run", chat(shop).path)
    assert (result["skill"], result["scores"], ScoredRun.objects.count()) == ("deps", None, 0)
    assert [result["facts"][key] for key in ("errors", "repeated_errors", "person_replies")] == [2, 1, 1]


def test_a_person_at_a_terminal_is_asked_until_the_scores_are_valid(shop, monkeypatch):
    answers = iter(["many", "5 6 7 8 9"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    assert "Recorded 35/50" in shop.cli("audit", "run", chat(shop).path).out


def test_a_models_scores_are_stored_with_the_events_cited(shop, monkeypatch):
    model = use_model(monkeypatch, FakeModel(reply(execution_quality={"score": 3, "events": [4, 5]})))
    assert shop.ok("audit", "run", chat(shop).path)["total"] == 31
    cited = ScoredRun.objects.get().evidence["reasons"]["execution_quality"]["events"]
    assert [event["text"] for event in cited] == ["Bash: npm install lodash [failed]"] * 2
    assert "Add, remove and upgrade npm packages" in model.requests[0].prompt


@pytest.mark.parametrize(
    "answer",
    [
        reply(trigger={"events": []}),
        reply(trigger={"events": [99]}),
        reply(trigger={"score": 11}),
        reply(trigger={"score": None}),
        "Looks great!",
        ModelError("down"),
    ],
)
def test_a_score_with_no_ground_is_never_recorded(shop, monkeypatch, answer):
    use_model(monkeypatch, FakeModel(score=answer))
    assert (shop.cli("audit", "run", chat(shop).path).code, ScoredRun.objects.count()) == (1, 0)


def test_an_empty_tool_log_is_not_sent_for_scoring(shop, monkeypatch):
    model = use_model(monkeypatch, FakeModel())
    talk = ClaudeChat(shop.root.parent / "chat.jsonl", cwd=shop.root).user("hello").agent("Hi.")
    assert "no tool call" in shop.cli("audit", "run", talk.path, "--skill", "deps").err
    assert "loads no skill" in shop.cli("audit", "run", talk.path).err
    assert model.requests == []


def test_secrets_reach_neither_the_model_nor_the_output(shop, monkeypatch):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    model = use_model(monkeypatch, FakeModel(reply()))
    result = shop.cli("audit", "run", chat(shop).bash(f"echo {token}", token).path, "--json")
    assert result.code == 0
    assert token not in model.requests[0].prompt + result.out


def test_a_very_long_log_keeps_its_failures_and_says_what_was_left_out(shop, monkeypatch):
    talk = chat(shop)
    for number in range(600):
        talk.bash(f"step-{number}", error=number == 300)
    model = use_model(monkeypatch, FakeModel(reply()))
    assert "did not see" in shop.cli("audit", "run", talk.path).out
    assert "step-300" in model.requests[0].prompt


def test_a_copy_of_a_run_cannot_judge_its_fix(shop, home):
    path = chat(shop).path
    shop.ok("audit", "run", path, "--scores", "5,5,5,5,5", "--fix-applied")
    (home / "copy.jsonl").write_bytes(path.read_bytes())
    again = shop.ok("audit", "run", home / "copy.jsonl", "--scores", "9,9,9,9,9")
    assert (again["new"], again["verdict"], ScoredRun.objects.count()) == (False, None, 1)


def test_recording_by_a_transcripts_path_names_the_same_run(shop):
    path = chat(shop).path
    shop.ok("audit", "run", path, "--scores", "5,5,5,5,5")
    assert not shop.ok("audit", "record", "--skill", "deps", "--scores", "5,5,5,5,5", "--transcript", path)["new"]


def test_a_run_from_before_the_fix_cannot_judge_it(shop):
    shop.ok("audit", "run", chat(shop).path, "--scores", "5,5,5,5,5", "--fix-applied")
    older = chat(shop, "older", start=timezone.now() - timedelta(days=2))
    assert "cannot judge it" in shop.cli("audit", "run", older.path, "--scores", "9,9,9,9,9").out


def test_each_use_has_only_its_own_events(shop):
    path = chat(shop).user("now add react").skill("deps").bash("pnpm add react").path
    first, last = shop.ok("audit", "run", path, "--use", 1), shop.ok("audit", "run", path)
    assert (first["facts"]["errors"], last["facts"]["errors"]) == (2, 0)
    assert "react" not in str(first["events"])
    assert shop.cli("audit", "run", path, "--use", 3).code == 2


def test_a_file_that_is_no_transcript_exits_2(shop):
    assert shop.cli("audit", "run", shop.root / "none.jsonl").code == 2


def test_forgetting_a_conversation_takes_its_run_though_it_was_scored_before_capture(shop):
    talk = chat(shop)
    shop.ok("audit", "run", talk.path, "--scores", "5,5,5,5,5")
    shop.ok("capture", talk.path)
    shop.ok("forget", "--conversation", talk.session)
    assert not ScoredRun.objects.exists()
