"""Races, kills, full disks and outages. Each must end, after a rerun, as one clean run does.

TEST_ROUNDS=100 tries that many seeded steps of each fault; with more rounds than steps, every step.
"""

import os
import random
import shutil
import signal
from collections import Counter

import pytest

from tests.storage import story
from tests.storage.commands import succeed
from tests.storage.databases import ON_POSTGRES, connected, postgres_only
from tests.storage.processes import Processes
from tracker import models

ROUNDS = int(os.environ.get("TEST_ROUNDS", "2"))
# A fault after the last step that matters leaves exit 0.
EXITS = {"kill": {-signal.SIGKILL, 0}, "full_disk": {0, 1, 2}, "outage": {0, 2}}
COMPARED = {
    models.Skill: ("skill_name", "open_issues"),
    models.Issue: ("skill", "title", "what_to_change", "status", "closed_reason", "count"),
    models.Correction: ("key", "state", "issue__title", "occasion", "group"),
    models.Event: ("issue__title", "action"),
    models.Conversation: ("key", "occasion", "project__name"),
    models.Message: ("key", "step", "score"),
    models.SkillUse: ("key", "skill"),
    models.SkillVersion: ("skill", "digest"),
    models.ActionLog: ("conversation__key",),
    models.Proposal: ("state", "proofs_due"),
    models.Proof: ("issue__title", "level", "verdict"),
}


@pytest.fixture(scope="module")
def processes():
    started = Processes()
    yield started
    started.close()


@pytest.fixture
def job(home, command):
    def describe(database, *arguments, machine="data", **fault):
        environment = {"HOME": str(home), "CORRECTIONLOOP_HOME": str(home / machine), "DATABASE_URL": database.url}
        return {"arguments": arguments, "environment": environment | {"CORRECTIONLOOP_MODEL": story.MODEL}, **fault}

    return describe


def state(database, home):
    with connected(database.url):
        rows = {model.__name__: Counter(model.objects.values_list(*names)) for model, names in COMPARED.items()}
    return rows | {str(path): path.read_bytes() for path in (home / ".claude/skills").rglob("*") if path.is_file()}


def check_succeed(processes, *jobs):
    outcomes = processes.together(*jobs)
    assert [outcome["code"] for outcome in outcomes] == [0] * len(jobs), [outcome["err"] for outcome in outcomes]
    return outcomes[0]


def steps_to_try(fault, clean_run, rounds=ROUNDS):
    return sorted(random.Random(fault).sample(range(1, clean_run["steps"] + 1), min(rounds, clean_run["steps"])))


@pytest.fixture
def clean_capture(processes, job, make_database, home):
    story.write_files(home)
    outcome = check_succeed(processes, job(database := make_database(), "capture"))
    expected = state(database, home)
    assert sorted(issue[-1] for issue in expected["Issue"]) == [1, 1, 2]
    return outcome, expected


def test_captures_racing_from_the_very_first_run(processes, job, make_database, home, clean_capture):
    for number in range(max(ROUNDS // 10, 1)):
        database, machine = make_database(migrated=False), f"fresh-{number}"
        if ON_POSTGRES:
            check_succeed(processes, *[job(database, "migrate", machine=machine)] * 2)
        check_succeed(processes, *[job(database, "capture", machine=machine)] * 3)
        assert state(database, home) == clean_capture[1]


@postgres_only
def test_machines_racing_over_the_same_conversations(processes, job, make_database, home, clean_capture):
    def counts(found):
        issues = Counter((title, count) for _, title, *_, count in found["Issue"].elements())
        return issues, *(found[name] for name in ("Skill", "Conversation", "Message", "SkillUse", "ActionLog"))

    for _ in range(max(ROUNDS // 3, 1)):
        database = make_database()
        check_succeed(processes, *(job(database, "capture", machine=name) for name in ("one", "two", "three")))
        assert counts(state(database, home)) == counts(clean_capture[1])


@postgres_only
def test_machines_filing_one_rule_at_once_open_one_issue(processes, job, make_database, home):
    story.write_skill(home / ".claude" / "skills")
    files = {name: str(story.chat(home, name, story.PNPM, story.PINS).path) for name in ("one", "two", "three")}
    for _ in range(max(ROUNDS // 3, 1)):
        database = make_database()
        check_succeed(processes, *(job(database, "capture", path, machine=name) for name, path in files.items()))
        assert database.rows("SELECT count, open_issues FROM issues JOIN skills USING (skill_name)") == [(3, 2)] * 2


def test_a_kill_while_the_tables_are_made(processes, job, make_database):
    clean_run = check_succeed(processes, job(whole := make_database(migrated=False), "migrate"))
    for step in steps_to_try("kill", clean_run, max(ROUNDS // 10, 1)):
        database = make_database(migrated=False)
        processes.together(job(database, "migrate", fault="kill", step=step))
        assert database.tables() in ([], whole.tables()), step


@pytest.mark.parametrize("fault", EXITS)
def test_a_fault_during_capture(processes, job, make_database, home, clean_capture, fault):
    clean_run, expected = clean_capture
    for step in steps_to_try(fault, clean_run):
        database, machine = make_database(), f"machine-{step}"
        (outcome,) = processes.together(job(database, "capture", machine=machine, fault=fault, step=step))
        assert outcome["code"] in EXITS[fault], f"step {step}: {outcome['err']}"
        check_succeed(processes, job(database, "capture", machine=machine))
        assert state(database, home) == expected, f"step {step}"


@pytest.mark.parametrize("fault", EXITS)
def test_a_fault_during_go(processes, job, make_database, home, fault):
    story.write_files(home)
    with connected((drafted := make_database()).url), story.with_model():
        succeed("capture")
        go = ("apply", "--go", succeed("apply", "deps", "--rows", "--json").json["proposal"])
    skill = home / ".claude/skills/deps/SKILL.md"
    before = skill.read_bytes()
    clean_run = check_succeed(processes, job(database := make_database(like=drafted), *go))
    expected, after = state(database, home), skill.read_bytes()
    assert list(expected["Skill"]) == [("deps", 0)]

    for step in steps_to_try(fault, clean_run):
        skill.write_bytes(before)
        shutil.rmtree(home / "data" / "undo")
        database = make_database(like=drafted)
        (outcome,) = processes.together(job(database, *go, fault=fault, step=step))
        assert outcome["code"] in EXITS[fault], f"step {step}: {outcome['err']}"
        assert skill.read_bytes() in (before, after), f"step {step}"
        # Exit 1 if the first GO had finished after all.
        (again,) = processes.together(job(database, *go))
        assert again["code"] in (0, 1), f"step {step}: {again['err']}"
        assert state(database, home) == expected, f"step {step}"
