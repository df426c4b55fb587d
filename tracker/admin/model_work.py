"""The model's background jobs, for apply/parts/jobs.html in the panel that started them."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from tracker.language_model import NONE, current_spec
from tracker.models import Issue, Job

# How long a finished job's note stays.
NEWS = timedelta(minutes=10)


def model_work(jobs: QuerySet[Job], *, issue: Issue | None = None, since: datetime | None = None) -> dict[str, Any]:
    """Whether there is a model, and the jobs to show: those at work, else the latest if it has something to say.

    `since` is when such work last had a result, which makes an earlier failure old news.
    """
    recent = [job for job in jobs.order_by("-pk")[:20] if issue is None or issue.pk in job.arguments["issues"]]
    active = [job for job in recent if job.is_active]
    ended = [job for job in recent[:1] if _has_news(job, since)]
    return {"jobs": active or ended, "is_busy": bool(active), "has_model": current_spec() != NONE}


def _has_news(job: Job, since: datetime | None) -> bool:
    if job.state == Job.State.FAILED:
        return since is None or since <= job.created_at
    return bool(job.message) and timezone.now() - job.alive_at < NEWS
