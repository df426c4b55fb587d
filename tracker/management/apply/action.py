"""What the actions of `apply` share."""

from collections.abc import Iterable
from typing import Any, ClassVar

from tracker.apply import (
    redrafting,
    report,
    revising,
)
from tracker.management.action import Action
from tracker.models import Proof, Proposal


class ApplyAction(Action):
    """Chosen by a flag, and not by a word, so all actions share one parser."""

    # The options that go with it.
    takes: ClassVar[set[str]] = set()
    # With --json, a refusal keeps the keys that a script looks for.
    nothing_done: ClassVar[dict[str, Any]] = {}

    def answer(self, shown: dict[str, Any], lines: Iterable[str], *, code: int = 0) -> None:
        self.report(shown, lines)
        for warning in shown.get("warnings", []):
            self.command.warn(f"WARNING: {warning}")
        if code:
            self.command.exit(code)

    def present(self, proposal: Proposal) -> None:
        shown = report.proposal_json(proposal)
        self.answer(shown, report.proposal_lines(proposal, shown))

    def present_proofs(self, proofs: list[Proof]) -> None:
        failed = any(proof.verdict == Proof.Verdict.FAILED for proof in proofs)
        self.answer({"proofs": list(map(report.proof_json, proofs))}, report.proof_lines(proofs), code=int(failed))

    def progress(self, step: str, done: int, total: int) -> None:
        self.command.warn(f"{step} ({done + 1} of {total})")

    def current(self, number: str) -> Proposal:
        """The proposal, without the edits of issues that were closed since it was drafted."""
        proposal = revising.find_proposal(number)
        for note in redrafting.shed_settled(proposal):
            self.command.warn(note)
        return proposal

    @property
    def sets_watch(self) -> bool:
        return self.options.watch is not None or self.options.match is not None
