from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from correctionloop import home
from tests.apply.helpers import filed, fresh, scripted, work
from tracker import apply
from tracker.apply import jobs
from tracker.llm import ModelError
from tracker.models import Job

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def job(issue, monkeypatch):
    scripted(monkeypatch)
    return apply.go(apply.draft(issue.skill, actor="ada"), actor="ada", background=True).job


def claimed_by(job, machine, **fields):
    DBTaskResult.objects.update(status="RUNNING")
    Job.objects.filter(pk=job.pk).update(**{"state": "running", "machine": machine, "attempts": 1, **fields})


def test_a_worker_drafts_once_however_often_it_is_asked(issue, monkeypatch):
    scripted(monkeypatch)
    first, second = (jobs.start_draft(issue.skill, [issue], actor="ada") for _ in range(2))
    work()
    assert (first, fresh(first).state) == (second, "done")
    assert "+Install packages with pnpm." in first.proposal.diff


def test_a_failed_job_keeps_its_cause(issue, monkeypatch):
    scripted(monkeypatch, draft=ModelError("not signed in"))
    job = jobs.start_draft(issue.skill, [issue], actor="ada")
    work()
    assert (fresh(job).state, "not signed in" in job.message) == ("failed", True)


def test_a_killed_workers_job_is_taken_up_again(issue, job):
    assert (fresh(issue).status, apply.reclaim_jobs()) == ("open", 0)
    claimed_by(job, home.machine_id())
    assert apply.reclaim_jobs() == 1
    work()
    assert (fresh(job).state, fresh(issue).status, DBTaskResult.objects.running().count()) == ("done", "closed", 0)


def test_a_resumed_job_does_not_replay_what_it_had_finished(skill, monkeypatch):
    both = [filed(skill), filed(skill, "Commit the lockfile", "commit it too")]
    scripted(monkeypatch)
    job = apply.go(apply.draft(skill, actor="ada", rows=True), actor="ada", background=True).job
    work()
    claimed_by(job, home.machine_id())
    apply.reclaim_jobs()
    work()
    assert [issue.proofs.count() for issue in both] == [1, 1]


def test_a_living_workers_job_is_left_alone(job):
    claimed_by(job, home.machine_id())
    with jobs._lock(job.pk):
        assert apply.reclaim_jobs() == 0


@pytest.mark.parametrize(("minutes", "reclaimed"), [(5, 0), (45, 1)])
def test_another_machines_job_is_reclaimed_only_after_a_long_silence(job, minutes, reclaimed):
    claimed_by(job, "elsewhere", alive_at=timezone.now() - timedelta(minutes=minutes))
    assert apply.reclaim_jobs() == reclaimed


def test_a_job_that_keeps_killing_its_worker_is_given_up(job):
    claimed_by(job, home.machine_id(), attempts=3)
    apply.reclaim_jobs()
    assert (fresh(job).state, "stopped 3 times" in job.message) == ("failed", True)


def test_a_worker_takes_no_job_until_a_model_is_chosen(cli, monkeypatch):
    steps = []

    def choose_while_it_waits(seconds):
        steps.append("waited")
        home.save("model", "claude-cli")

    monkeypatch.setattr("tracker.management.commands.worker.time.sleep", choose_while_it_waits)
    monkeypatch.setattr("tracker.management.commands.worker.call_command", lambda name, *_, **__: steps.append(name))
    assert "No model is chosen" in cli("worker").out
    assert steps == ["waited", "db_worker"]
