"""Background tasks. Django finds each again by its path, so they stay in this module."""

from importlib import import_module
from importlib.util import find_spec

# Django 5.2 has no tasks framework; the backport has the same interface.
task = import_module("django.tasks" if find_spec("django.tasks") else "django_tasks").task


@task
def run_job(job_id: int) -> None:
    from tracker.apply import jobs

    jobs.run(job_id)
