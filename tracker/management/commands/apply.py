import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from django.core.management.base import CommandParser
from django.db import transaction

from tracker.apply import (
    approval,
    drafts,
    proving,
    recovery,
    redrafting,
    rehoming,
    replay_plan,
    report,
    revising,
    saving,
    targets,
)
from tracker.apply.pull_requests import report as review_report
from tracker.apply.pull_requests import sending
from tracker.apply.pull_requests.following import follow_reviews
from tracker.issues import find_issue
from tracker.lib.errors import BadInput, Refusal
from tracker.management import base
from tracker.management.action import Action
from tracker.models import Issue, Proof, Proposal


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


class Draft(ApplyAction):
    takes = {"skill", "issue", "rows", "to", "to_memory", "own_copy", "watch", "match"}
    nothing_done = {"proposal": None, "diff": "", "issues": []}

    def run(self) -> None:
        options, actor = self.options, self.command.actor
        issues = [find_issue(number) for number in options.issue or []]
        if options.skill is not None:
            skill, section = targets.skill_and_section(options.skill)
        else:
            skill, section = issues[0].skill if issues else drafts.neediest_skill(), ""
        issues, place = drafts.chosen_issues(skill, issues), options.to
        if self.sets_watch and len(issues) > 1:
            raise BadInput("--watch and --match are for one issue. Name it with --issue.")
        if options.to_memory:
            skill = rehoming.to_memory(issues, actor=actor)
        elif options.own_copy:
            self.command.warn(f"Copied {skill} to {rehoming.own_copy(skill, place)}.")
            place = None
        proposal = drafts.draft(skill, issues, actor=actor, rows=options.rows, section=section, place=place)
        if self.sets_watch:
            revising.set_watch(proposal, issues[0], options.watch, options.match, actor=actor)
        self.present(proposal)


class Redraft(ApplyAction):
    nothing_done = Draft.nothing_done

    def run(self) -> None:
        self.present(drafts.carry_over(revising.find_proposal(self.options.redraft), actor=self.command.actor))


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


class Confirm(ApplyAction):
    takes = {"by_hand"}

    def run(self) -> None:
        issue = find_issue(self.options.confirm)
        proof = proving.confirm(issue, actor=self.command.actor, by_hand=self.options.by_hand)
        shown = {"closed": [issue.pk], "proofs": [report.proof_json(proof)]}
        self.answer(shown, [*report.signed_lines(proof.evidence), f"Issue {issue.pk} is closed, on your word."])


class Undo(ApplyAction):
    def run(self) -> None:
        proposal = revising.find_proposal(self.options.undo)
        reopened = [issue.pk for issue in saving.undo(proposal, actor=self.command.actor)]
        lines = [f"Undid proposal {proposal.pk}.", *(f"Issue {issue} is open again." for issue in reopened)]
        warnings = report.undo_warnings(proposal)
        self.answer({"undone": True, "proposal": proposal.pk, "reopened": reopened, "warnings": warnings}, lines)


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


class Show(ApplyAction):
    def run(self) -> None:
        self.present(self.current(self.options.show))


class Patch(ApplyAction):
    def run(self) -> None:
        proposal = self.current(self.options.patch)
        self.answer({"proposal": proposal.pk, "diff": proposal.diff}, [proposal.diff])


class Revise(ApplyAction):
    takes = {"issue", "number", "text", "drop", "watch", "match"}

    def run(self) -> None:
        options, actor, proposal = self.options, self.command.actor, self.current(self.options.edit)
        issue, index = self._issue(proposal), None if options.number is None else options.number - 1
        if not self.sets_watch and not options.drop and options.text is None:
            raise BadInput("--edit needs --text, --drop, --watch or --match.")
        with transaction.atomic():
            if self.sets_watch:
                revising.set_watch(proposal, issue, options.watch, options.match, actor=actor)
            if options.drop:
                revising.drop(proposal, issue, index, actor=actor)
            elif options.text is not None:
                revising.reword(proposal, issue, index or 0, options.text, actor=actor)
        self.present(proposal)

    def _issue(self, proposal: Proposal) -> Issue | None:
        """None for a step that belongs to no issue, which --number names."""
        named = [find_issue(each) for each in self.options.issue or []] or [item.issue for item in proposal.items.all()]
        if len(named) == 1:
            return named[0]
        if None in named and self.options.number is not None:
            return None
        how = "step that you mean, with --number" if None in named else "issue whose edit you mean, with --issue"
        raise BadInput(f"Name the one {how}.")


class Reject(ApplyAction):
    takes = {"reason"}

    def run(self) -> None:
        proposal = revising.find_proposal(self.options.reject)
        revising.reject(proposal, self.options.reason or "", actor=self.command.actor)
        self.answer({"proposal": proposal.pk, "state": proposal.state}, [f"Rejected proposal {proposal.pk}."])


# By the flag that chooses each. With none, the command drafts.
ACTIONS: dict[str, type[ApplyAction]] = {
    "go": Go,
    "confirm": Confirm,
    "undo": Undo,
    "prove": Prove,
    "replay": Replay,
    "show": Show,
    "patch": Patch,
    "edit": Revise,
    "reject": Reject,
    "redraft": Redraft,
}
# With --branch or --pr.
FOR_REVIEW: dict[str, type[ApplyAction]] = {"go": GoForReview, "show": ShowPullRequest}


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
        action.add_argument("--redraft", metavar="ID", help="carry an out-of-date draft over to the changed files")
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
        drafting.add_argument(
            "--number", type=int, metavar="N", help="which of the issue's edits, or which step, from 1"
        )
        deciding = parser.add_argument_group("deciding")
        deciding.add_argument("--commit", action="store_true", help="with --go: commit these files, and only these")
        deciding.add_argument("--branch", metavar="NAME", help="with --go: commit on a new branch, not in the checkout")
        deciding.add_argument(
            "--pr", action="store_true", help="with --go: open a pull request; --show prints its text"
        )
        deciding.add_argument("--quote", action="append", type=int, metavar="ID", help="with --pr: include this quote")
        deciding.add_argument("--no-replay", action="store_true", help="with --go: save with no model call")
        deciding.add_argument("--reason", help="why a draft is rejected, or why GO comes early")
        deciding.add_argument(
            "--recheck-all", action="store_true", help="with --go or --prove: replay every closed issue"
        )
        deciding.add_argument("--by-hand", action="store_true", help="with --confirm: accept any edit made by hand")

    def run(self, **options: Any) -> None:
        flag = next((name for name in ACTIONS if options[name] is not None), "")
        for_review = FOR_REVIEW if options["branch"] is not None or options["pr"] else {}
        action = (ACTIONS | for_review).get(flag, Draft)
        known = Draft.takes.union(*(each.takes for each in (*ACTIONS.values(), *FOR_REVIEW.values())))
        if stray := sorted(name for name in known - action.takes if options[name] not in (None, False)):
            name = "A skill" if stray[0] == "skill" else "--" + stray[0].replace("_", "-")
            how = " to a branch" if flag in for_review else ""
            raise BadInput(f"{name} does not go with {'--' + flag if flag else 'drafting'}{how}.")
        for note in (*recovery.recover(), *follow_reviews()):
            self.warn(note)
        try:
            action(self, options).run()
        except Refusal as refusal:
            if options["json"]:
                self.emit_json({**action.nothing_done, "error": str(refusal)})
            raise
