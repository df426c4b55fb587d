"""GO, on the checkout or on a branch, and Undo."""

import sys

from tracker.apply import (
    approval,
    report,
    revising,
    saving,
)
from tracker.apply.pull_requests import report as review_report
from tracker.apply.pull_requests import sending
from tracker.lib.errors import BadInput, Refusal
from tracker.management.apply.action import ApplyAction
from tracker.models import Proposal


class Go(ApplyAction):
    takes = {"commit", "reason", "recheck_all", "no_replay"}
    nothing_done = {"saved": False, "closed": [], "proofs": []}

    def run(self) -> None:
        options = self.options
        if options.no_replay and options.recheck_all:
            raise BadInput("--recheck-all does not go with --no-replay.")
        outcome = approval.go(
            self.current(options.go),
            actor=self.command.actor,
            reason=options.reason or "",
            commit=options.commit,
            replay=not options.no_replay,
            recheck_all=options.recheck_all,
            progress=lambda done, total, step: self.progress(step, done, total),
        )
        shown = report.outcome_json(outcome)
        self.answer(shown, report.outcome_lines(outcome, shown), code=0 if outcome.saved else 1)


class GoForReview(ApplyAction):
    takes = {"branch", "pr", "quote", "reason", "no_replay"}
    nothing_done = Go.nothing_done

    def run(self) -> None:
        options, proposal = self.options, self.current(self.options.go)
        if options.branch == "" or (options.quote and not options.pr):
            raise BadInput("--quote goes with --pr." if options.branch else "--branch needs a name.")
        seal, body = proposal.seal, self._agreed_text(proposal) if options.pr else None
        name, reason = options.branch or "", options.reason or ""
        review = sending.send(proposal, actor=self.command.actor, name=name, body=body, seal=seal, reason=reason)
        self.answer(self.nothing_done | review_report.sent_json(review), review_report.sent_lines(review))

    def _agreed_text(self, proposal: Proposal) -> str:
        text = review_report.text_json(proposal, self.options.quote or [])
        self.command.warn("\n".join(review_report.text_lines(text)))
        has_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not self.options.json
        if has_terminal and not input("Open a pull request with this text? [y/N] ").lower().startswith("y"):
            raise Refusal("Nothing was sent.")
        return text["body"]


class ShowPullRequest(ApplyAction):
    takes = {"pr", "quote"}

    def run(self) -> None:
        proposal = self.current(self.options.show)
        text = review_report.text_json(proposal, self.options.quote or [])
        self.answer({"proposal": proposal.pk, "pull_request": text}, review_report.text_lines(text))


class Undo(ApplyAction):
    def run(self) -> None:
        proposal = revising.find_proposal(self.options.undo)
        reopened = [issue.pk for issue in saving.undo(proposal, actor=self.command.actor)]
        lines = [f"Undid proposal {proposal.pk}.", *(f"Issue {issue} is open again." for issue in reopened)]
        warnings = report.undo_warnings(proposal)
        self.answer({"undone": True, "proposal": proposal.pk, "reopened": reopened, "warnings": warnings}, lines)
