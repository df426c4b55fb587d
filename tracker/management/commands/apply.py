from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tracker.apply import approval, drafts, proving, recovery, rehoming, replay_plan, report, revising, saving, targets
from tracker.issues import find_issue
from tracker.lib.errors import BadInput, Refusal
from tracker.management import base
from tracker.models import Proof, Proposal

# Each action, and the options that go with it.
ACTIONS = {
    "go": {"commit", "reason", "recheck_all"},
    "confirm": {"by_hand"},
    "undo": set(),
    "prove": {"recheck_all"},
    "replay": set(),
    "show": set(),
    "patch": set(),
    "edit": {"issue", "number", "text", "drop", "watch", "match"},
    "reject": {"reason"},
    "draft": {"skill", "issue", "rows", "to", "to_memory", "own_copy", "watch", "match"},
}
# With --json, a refusal keeps the keys that a script looks for.
NOTHING_DONE: dict[str, dict[str, Any]] = {
    "draft": {"proposal": None, "diff": "", "issues": []},
    "go": {"saved": False, "closed": [], "proofs": []},
}


class Command(base.Command):
    help = "Draft a change to a skill, save it on your GO, and prove that it handles its issues."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "skill", nargs="?", metavar="SKILL[#SECTION]", help="default: the one with most open issues"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON value")
        action = parser.add_argument_group("instead of drafting").add_mutually_exclusive_group()
        action.add_argument("--go", metavar="ID", help="save this proposal, run its proofs, close what passed")
        action.add_argument("--confirm", metavar="ISSUE", help="state that the saved change handles this issue")
        action.add_argument("--undo", metavar="ID", help="restore the earlier bytes and reopen what was closed")
        action.add_argument("--prove", metavar="ID", help="replay a proposal; before GO, a trial that closes nothing")
        action.add_argument("--replay", metavar="ISSUE", help="replay an issue on the skill as it is, hand edits too")
        action.add_argument("--show", metavar="ID", help="show a proposal again")
        action.add_argument("--patch", metavar="ID", help="print only its diff, for git apply or to send upstream")
        action.add_argument("--edit", metavar="ID", help="change a draft with --text, --drop, --watch or --match")
        action.add_argument("--reject", metavar="ID", help="reject a draft, with a --reason for the next one")
        drafting = parser.add_argument_group("drafting and editing")
        drafting.add_argument("--issue", action="append", help="only this issue (repeatable)")
        drafting.add_argument("--rows", action="store_true", help="add table rows, even if a model is set")
        drafting.add_argument("--to", type=Path, metavar="PATH", help="where a skill with no file gets one")
        drafting.add_argument("--to-memory", action="store_true", help="move the issues to your own memory file first")
        drafting.add_argument("--own-copy", action="store_true", help="first copy a plugin's skill to your own folder")
        drafting.add_argument("--watch", metavar="TEXT", help="what the mistake looks like if it comes back")
        drafting.add_argument("--match", metavar="TEXT", help="text in the tool log that means the rule was broken")
        drafting.add_argument("--text", help="the new text of an edit; for a row, `scenario | expected output`")
        drafting.add_argument("--drop", action="store_true", help="take the issue's edits out of the draft")
        drafting.add_argument("--number", type=int, metavar="N", help="which of the issue's edits, from 1")
        deciding = parser.add_argument_group("deciding")
        deciding.add_argument("--commit", action="store_true", help="with --go: commit these files, and only these")
        deciding.add_argument("--reason", help="why a draft is rejected, or why GO comes early")
        deciding.add_argument(
            "--recheck-all", action="store_true", help="with --go or --prove: replay every closed issue"
        )
        deciding.add_argument("--by-hand", action="store_true", help="with --confirm: accept any edit made by hand")

    def run(self, **options: Any) -> None:
        self.options = options
        action = next((name for name in ACTIONS if options.get(name) is not None), "draft")
        given = {name for names in ACTIONS.values() for name in names if options[name] not in (None, False)}
        if stray := sorted(given - ACTIONS[action]):
            name = "A skill" if stray[0] == "skill" else "--" + stray[0].replace("_", "-")
            raise BadInput(f"{name} does not go with {'drafting' if action == 'draft' else '--' + action}.")
        for mended in recovery.recover():
            self.warn(mended)
        try:
            getattr(self, f"_{action}")(options.get(action))
        except Refusal as refusal:
            if options["json"]:
                self.emit_json({**NOTHING_DONE.get(action, {}), "error": str(refusal)})
            raise

    def _draft(self, _: None) -> None:
        options = self.options
        issues = [find_issue(number) for number in options["issue"] or []]
        if options["skill"] is not None:
            skill, section = targets.skill_and_section(options["skill"])
        else:
            skill, section = issues[0].skill if issues else drafts.neediest_skill(), ""
        issues, place = drafts.chosen_issues(skill, issues), options["to"]
        watching = options["watch"] is not None or options["match"] is not None
        if watching and len(issues) > 1:
            raise BadInput("--watch and --match are for one issue. Name it with --issue.")
        if options["to_memory"]:
            skill = rehoming.to_memory(issues, actor=self.actor)
        elif options["own_copy"]:
            self.warn(f"Copied {skill} to {rehoming.own_copy(skill, place)}.")
            place = None
        proposal = drafts.draft(skill, issues, actor=self.actor, rows=options["rows"], section=section, place=place)
        if watching:
            revising.set_watch(proposal, issues[0], options["watch"], options["match"])
        self._present(proposal)

    def _go(self, number: str) -> None:
        proposal, reason, commit = revising.find_proposal(number), self.options["reason"], self.options["commit"]
        outcome = approval.go(
            proposal,
            actor=self.actor,
            reason=reason or "",
            commit=commit,
            recheck_all=self.options["recheck_all"],
            progress=self._progress,
        )
        shown = report.outcome_json(outcome)
        self._answer(shown, report.outcome_lines(outcome, shown))
        if not outcome.saved:
            self.exit(1)

    def _confirm(self, number: str) -> None:
        proof = proving.confirm(find_issue(number), actor=self.actor, by_hand=self.options["by_hand"])
        lines = report.signed_lines(proof.evidence)
        shown = {"closed": [proof.issue_id], "proofs": [report.proof_json(proof)]}
        self._answer(shown, [*lines, f"Issue {proof.issue_id} is closed, on your word."])

    def _undo(self, number: str) -> None:
        proposal = revising.find_proposal(number)
        reopened = [issue.pk for issue in saving.undo(proposal, actor=self.actor)]
        lines = [f"Undid proposal {proposal.pk}.", *(f"Issue {issue} is open again." for issue in reopened)]
        warnings = report.undo_warnings(proposal)
        self._answer({"undone": True, "proposal": proposal.pk, "reopened": reopened, "warnings": warnings}, lines)

    def _prove(self, number: str) -> None:
        proposal, model = revising.find_proposal(number), proving.required_model()
        every = self.options["recheck_all"]
        self.warn(f"This replays {replay_plan.plan(proposal, replay_plan.own_issues(proposal), recheck_all=every)}.")
        proofs = proving.replay_proposal(proposal, model, actor=self.actor, progress=self._progress, recheck_all=every)
        self._present_proofs(proofs)

    def _replay(self, number: str) -> None:
        self._present_proofs([proving.replay_issue(find_issue(number), actor=self.actor)])

    def _show(self, number: str) -> None:
        self._present(revising.find_proposal(number))

    def _patch(self, number: str) -> None:
        proposal = revising.find_proposal(number)
        self._answer({"proposal": proposal.pk, "diff": proposal.diff}, [proposal.diff])

    def _edit(self, number: str) -> None:
        options, proposal = self.options, revising.find_proposal(number)
        named = [item.issue for item in proposal.items.all()]
        if options["issue"]:
            named = [find_issue(each) for each in options["issue"]]
        if len(named) != 1:
            raise BadInput("Name the one issue whose edit you mean, with --issue.")
        watching = options["watch"] is not None or options["match"] is not None
        if not watching and not options["drop"] and options["text"] is None:
            raise BadInput("--edit needs --text, --drop, --watch or --match.")
        issue, index = named[0], None if options["number"] is None else options["number"] - 1
        if watching:
            revising.set_watch(proposal, issue, options["watch"], options["match"])
        if options["drop"]:
            revising.drop(proposal, issue, index, actor=self.actor)
        elif options["text"] is not None:
            revising.reword(proposal, issue, index or 0, options["text"])
        self._present(proposal)

    def _reject(self, number: str) -> None:
        proposal = revising.find_proposal(number)
        revising.reject(proposal, self.options["reason"] or "", actor=self.actor)
        self._answer({"proposal": proposal.pk, "state": proposal.state}, [f"Rejected proposal {proposal.pk}."])

    def _present(self, proposal: Proposal) -> None:
        shown = report.proposal_json(proposal)
        self._answer(shown, report.proposal_lines(proposal, shown))

    def _present_proofs(self, proofs: list[Proof]) -> None:
        self._answer({"proofs": [report.proof_json(proof) for proof in proofs]}, report.proof_lines(proofs))
        if any(proof.verdict == Proof.Verdict.FAILED for proof in proofs):
            self.exit(1)

    def _answer(self, shown: dict[str, Any], lines: Iterable[str]) -> None:
        if self.options["json"]:
            self.emit_json(shown)
        else:
            self.say("\n".join(lines))
        for warning in shown.get("warnings", []):
            self.warn(f"WARNING: {warning}")

    def _progress(self, done: int, total: int, step: str) -> None:
        self.warn(f"{step} ({done + 1} of {total})")
