"""GO: save exactly the diff that was shown, then run the proofs that can be run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from filelock import FileLock, Timeout

from correctionloop import home
from tracker.apply import committing, jobs, proving, redrafting, replay_plan, saving, targets
from tracker.apply.recovery import recover
from tracker.language_model import current_model
from tracker.lib.errors import Refusal
from tracker.models import Issue, Job, Proof, Proposal


@dataclass
class Outcome:
    """With `saved` false, the proposal is approved and waits for the machine that holds the file."""

    proposal: Proposal
    saved: bool
    proofs: list[Proof] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    job: Job | None = None
    # How many of the skill's closed issues the replays leave out.
    not_rechecked: int = 0

    @property
    def closed(self) -> list[int]:
        own = self.proposal.items.filter(issue__status=Issue.Status.CLOSED).select_related("issue")
        return [item.issue.pk for item in own if item.issue and item.edits]

    @property
    def reopened(self) -> list[int]:
        broken = (p for p in self.proofs if p.evidence.get("regression") and p.verdict == Proof.Verdict.FAILED)
        return [proof.issue_id for proof in broken]


def go(
    proposal: Proposal,
    *,
    actor: str,
    seal: str | None = None,
    reason: str = "",
    commit: bool = False,
    background: bool = False,
    recheck_all: bool = False,
    progress: Callable[[int, int, str], None] = proving.quietly,
    replay: bool = True,
) -> Outcome:
    """`seal` is that of the diff the person saw, and `reason` explains an early GO.

    With `background` a worker does the replays, and without `replay` no model is asked. `progress` gets the steps done,
    their total and the step at hand. Giving GO again resumes one that a crash cut short.
    """
    model = current_model() if replay else None
    left_out = redrafting.shed_settled(proposal)
    seal = proposal.seal if seal is None else seal
    with only_go(proposal):
        recover()
        proposal.refresh_from_db()
        if not (proposal.state == Proposal.State.SAVED and proposal.proofs_due and targets.is_here(proposal)):
            saving.save(proposal, actor=actor, seal=seal, reason=reason)
        outcome = Outcome(proposal, saved=proposal.state == Proposal.State.SAVED, warnings=left_out)
        if not outcome.saved:
            return outcome
        if commit and not proposal.commit:
            outcome.warnings += committing.commit(proposal)
        outcome.proofs += proving.run_guards(proposal, actor=actor)
        plan = model and replay_plan.plan(proposal, replay_plan.own_issues(proposal), recheck_all=recheck_all)
        if model and plan and plan.calls:
            outcome.not_rechecked = plan.left_out
            if background:
                outcome.job = jobs.start_proof(proposal, actor=actor, recheck_all=recheck_all)
            else:
                outcome.proofs += proving.replay_proposal(
                    proposal,
                    model,
                    actor=actor,
                    progress=lambda step, done, total: progress(done, total, step),
                    resume_from=proposal.saved_at,
                    recheck_all=recheck_all,
                )
        Proposal.objects.filter(pk=proposal.pk).update(proofs_due=False)
        return outcome


@contextmanager
def only_go(proposal: Proposal) -> Iterator[None]:
    try:
        lock = FileLock(home.private_folder("locks") / f"go-{proposal.pk}.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(f"Proposal {proposal.pk} already has a GO, which is still at work.") from None
    with lock:
        yield
