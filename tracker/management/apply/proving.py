"""Proving a change."""

from tracker.apply import (
    proving,
    replay_plan,
    report,
)
from tracker.issues import find_issue
from tracker.management.apply.action import ApplyAction


class Confirm(ApplyAction):
    takes = {"by_hand"}

    def run(self) -> None:
        issue = find_issue(self.options.confirm)
        proof = proving.confirm(issue, actor=self.command.actor, by_hand=self.options.by_hand)
        shown = {"closed": [issue.pk], "proofs": [report.proof_json(proof)]}
        self.answer(shown, [*report.signed_lines(proof.evidence), f"Issue {issue.pk} is closed, on your word."])


class Prove(ApplyAction):
    takes = {"recheck_all"}

    def run(self) -> None:
        proposal, every = self.current(self.options.prove), self.options.recheck_all
        # A trial's answers are kept for the GO.
        model = proving.required_model(reuse=proposal.awaits_save)
        plan = replay_plan.plan(proposal, replay_plan.own_issues(proposal), recheck_all=every)
        self.command.warn(f"This replays {plan}.")
        actor = self.command.actor
        self.present_proofs(
            proving.replay_proposal(proposal, model, actor=actor, progress=self.progress, recheck_all=every)
        )


class Replay(ApplyAction):
    def run(self) -> None:
        self.present_proofs([proving.replay_issue(find_issue(self.options.replay), actor=self.command.actor)])
