from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tracker.apply import (
    recovery,
)
from tracker.apply.pull_requests.following import follow_reviews
from tracker.lib.errors import BadInput, Refusal
from tracker.management import base
from tracker.management.apply.action import ApplyAction
from tracker.management.apply.deciding import Go, GoForReview, ShowPullRequest, Undo
from tracker.management.apply.drafting import Draft, Patch, Prune, Redraft, Reject, Revise, Show
from tracker.management.apply.proving import Confirm, Prove, Replay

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
    "prune": Prune,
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
        action.add_argument("--prune", action="store_true", help="draft a shorter file for SKILL")
        drafting = parser.add_argument_group("drafting and editing")
        drafting.add_argument("--issue", action="append", help="only this issue (repeatable)")
        drafting.add_argument("--rows", action="store_true", help="draft with no model, even if one is set")
        drafting.add_argument("--anyway", action="store_true", help="add a row, even if a file says it already")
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
        flag = next((name for name in ACTIONS if options[name] not in (None, False)), "")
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
