"""Model work in the background: queued through Django Tasks, shown as it goes, resumed after a killed worker."""

from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from filelock import FileLock, Timeout

from correctionloop import home
from tracker import issues as tracking
from tracker.apply import drafts, proving, targets
from tracker.apply.job_kinds import WORK
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip
from tracker.models import Issue, Job, Proposal, Skill
from tracker.tasks import run_job

MOST_ATTEMPTS = 3
# Another machine's worker cannot be seen to die; it is given up after this long with no progress.
SILENCE = timedelta(minutes=30)


def start_draft(
    skill: Skill, issues: Sequence[Issue], *, actor: str, section: str = "", place: Path | None = None
) -> Job:
    """The file is chosen here, since the worker may be on a machine with a copy of its own."""
    target = drafts.blank_for(skill, place, issues)
    arguments = {"issues": [issue.pk for issue in issues], "section": section, "target": targets.as_json(target)}
    return _start(Job.Kind.DRAFT, skill, None, arguments, actor)


def start_prune(skill: Skill, *, actor: str) -> Job:
    return _start(Job.Kind.PRUNE, skill, None, {"issues": []}, actor)


def start_proof(proposal: Proposal, *, actor: str, recheck_all: bool = False, afresh: bool = False) -> Job:
    """`afresh` reuses no earlier answer."""
    proving.required_model()
    issues = [item.issue_id for item in proposal.items.all() if item.issue_id and item.edits]
    arguments = {"issues": issues, "trial": proposal.awaits_save, "recheck_all": recheck_all, "afresh": afresh}
    return _start(Job.Kind.PROVE, proposal.skill, proposal, arguments, actor)


def start_replay(issue: Issue, *, actor: str) -> Job:
    proving.required_model()
    return _start(Job.Kind.PROVE, issue.skill, None, {"issues": [issue.pk]}, actor)


def start_predicate(issue: Issue, *, actor: str) -> Job:
    return _start(Job.Kind.PREDICATE, issue.skill, None, {"issues": [issue.pk]}, actor)


def start_reading(issue: Issue, *, actor: str) -> Job:
    return _start(Job.Kind.READ, issue.skill, None, {"issues": [issue.pk]}, actor)


def start_measuring(skill: Skill, *, actor: str) -> Job:
    return _start(Job.Kind.MEASURE, skill, None, {"issues": []}, actor)


def active_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


@transaction.atomic
def _start(kind: str, skill: Skill, proposal: Proposal | None, arguments: dict[str, Any], actor: str) -> Job:
    """A second click finds the first one's job."""
    tracking.lock_skills(skill.pk)
    for job in active_jobs().filter(kind=kind, skill=skill, proposal=proposal):
        if job.arguments == arguments:
            return job
    job = Job.objects.create(kind=kind, skill=skill, proposal=proposal, arguments=arguments, actor=actor[:200])
    _enqueue(job)
    return job


def _enqueue(job: Job) -> None:
    Job.objects.filter(pk=job.pk).update(state=Job.State.QUEUED, task_id=str(run_job.enqueue(job.pk).id))


def run(job_id: int) -> None:
    row = Job.objects.filter(pk=job_id)

    def progress(step: str, done: int, total: int) -> None:
        row.update(steps_done=done, steps=total, message=step, alive_at=timezone.now())

    with _lock(job_id):
        running = {"state": Job.State.RUNNING, "machine": home.machine_id(), "alive_at": timezone.now()}
        if not row.filter(state=Job.State.QUEUED).update(attempts=F("attempts") + 1, **running):
            return
        try:
            job = row.get()
            note = WORK[job.kind](job, progress)
        except Exception as error:
            row.update(state=Job.State.FAILED, message=clip(redact(str(error) or type(error).__name__), 2000))
            if not isinstance(error, Refusal):
                raise
        else:
            row.update(state=Job.State.DONE, steps_done=F("steps"), message=clip(note, 2000), proposal=job.proposal)


def reclaim_jobs() -> int:
    """Queue again the jobs whose worker died. Returns how many there were."""
    reclaimed = 0
    for job in active_jobs():
        try:
            with _lock(job.pk).acquire(blocking=False), transaction.atomic():
                reclaimed += _reclaim(Job.objects.select_for_update().get(pk=job.pk))
        except Timeout:
            continue  # A worker on this machine has it, and is alive.
    return reclaimed


def _reclaim(job: Job) -> bool:
    task = DBTaskResult.objects.filter(pk=job.task_id)
    if not job.is_active or task.ready().exists():
        return False
    elsewhere = job.state == Job.State.RUNNING and job.machine != home.machine_id()
    if elsewhere and timezone.now() - job.alive_at < SILENCE:
        return False
    task.running().delete()
    if job.attempts < MOST_ATTEMPTS:
        _enqueue(job)
    else:
        job.state, job.message = Job.State.FAILED, f"The worker stopped {job.attempts} times during this job."
        job.save()
    return True


def _lock(job_id: int) -> FileLock:
    return FileLock(home.private_folder("locks") / f"job-{job_id}.lock")
