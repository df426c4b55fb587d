"""What each kind of job does. Each returns a note for the person, if its result needs one."""

from collections.abc import Callable

from tracker import watches
from tracker.apply import drafts, proving
from tracker.apply.proving import Progress, required_model
from tracker.issues import find_issue
from tracker.lib.errors import Refusal
from tracker.llm import Model
from tracker.models import Issue, Job, Proposal
from tracker.rules.card import report_card
from tracker.watches.choosing import read_unread


def _issues(job: Job) -> list[Issue]:
    return [find_issue(number) for number in job.arguments["issues"]]


def _draft(job: Job, progress: Progress) -> str:
    progress("Asking the model for the smallest edit", 0, 1)
    target, model = Proposal(skill=job.skill, **job.arguments["target"]), required_model(reuse=False)
    job.proposal = drafts.draft_by_model(model, target, _issues(job), actor=job.actor, section=job.arguments["section"])
    return ""


def _prune(job: Job, progress: Progress) -> str:
    progress("Asking the model what can go", 0, 1)
    job.proposal = drafts.prune(job.skill, actor=job.actor, model=required_model(reuse=False))
    return ""


def _prove(job: Job, progress: Progress) -> str:
    if job.proposal:
        model = required_model(reuse=not job.arguments.get("afresh"))
        every = job.arguments.get("recheck_all", False)
        proving.replay_proposal(
            job.proposal, model, actor=job.actor, progress=progress, resume_from=job.created_at, recheck_all=every
        )
    else:
        [issue] = _issues(job)
        progress(f"Replaying issue {issue.pk}", 0, 1)
        proving.replay_issue(issue, actor=job.actor)
    return ""


def draft_predicate(issue: Issue, model: Model | None, *, actor: str) -> str:
    if watches.draft(issue, actor=actor, model=model) is None:
        raise Refusal("No predicate could be drafted: nothing that a log shows would tell whether this rule is kept.")
    return "" if watches.waiting_draft(issue) else "The new draft is the same as the predicate that you have."


def _predicate(job: Job, progress: Progress) -> str:
    progress("Asking the model, and trying its answer on your conversations", 0, 1)
    return draft_predicate(_issues(job)[0], required_model(), actor=job.actor)


def _read(job: Job, progress: Progress) -> str:
    progress("Asking the model whether each kept the rule", 0, 1)
    return " ".join(read_unread(_issues(job)[0], required_model()))


def _measure(job: Job, progress: Progress) -> str:
    progress("Asking the model which rules a log can show", 0, 1)
    card = report_card(job.skill, required_model(), with_details=False)
    if any(not rule.origin for rule in card.rules):
        raise Refusal(card.warnings[-1])
    return ""


WORK: dict[str, Callable[[Job, Progress], str]] = {
    Job.Kind.DRAFT: _draft,
    Job.Kind.PRUNE: _prune,
    Job.Kind.PROVE: _prove,
    Job.Kind.PREDICATE: _predicate,
    Job.Kind.READ: _read,
    Job.Kind.MEASURE: _measure,
}
