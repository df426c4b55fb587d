from argparse import ArgumentParser

from audit import verification
from audit.health.stats import issue_json
from tracker import guards
from tracker.issues import find_issue
from tracker.lib.errors import BadInput
from tracker.management.action import Action
from tracker.models import Issue, Proof


class _Proving(Action):
    def report_finding(self, issue: Issue, checked: verification.Verification, *, code: int = 0) -> None:
        proof = checked.proof
        value = {"issue": issue.pk, "status": issue.status, "reopened": checked.reopened, "proof": None}
        if proof is None:
            return self.report(value, [f"Issue {issue.pk} has been reopened already; nothing more was recorded."])
        value["proof"] = {"level": proof.level, "verdict": proof.verdict, "summary": proof.summary}
        state = "reopened; its next wording must differ" if checked.reopened else issue.status
        lines = [f"{proof.level} proof, {proof.verdict}: {proof.summary}", f"Issue {issue.pk} is {state}."]
        return self.report(value, lines, code=code)

    def record(self, issue: Issue, level: str) -> None:
        result, note = self.options.result, self.options.note
        checked = verification.record_result(issue, result, level=level, actor=self.command.actor, note=note)
        self.report_finding(issue, checked)


class Verify(_Proving):
    """Say whether a saved rule held or its mistake recurred: a stated proof."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("issue", metavar="ISSUE")
        parser.add_argument("--result", choices=verification.RESULTS)
        parser.add_argument("--note", default="", metavar="TEXT", help="what you saw")
        parser.add_argument("--watch", metavar="TEXT", help="set what the mistake looks like if it comes back")
        parser.add_argument("--verification", metavar="TEXT", help="set how the fix was verified")
        parser.add_argument("--rollback", metavar="TEXT", help="set how to undo the fix")

    def run(self) -> None:
        issue = find_issue(self.options.issue)
        notes = {name: text for name in verification.NOTES if (text := getattr(self.options, name)) is not None}
        if not notes and not self.options.result:
            raise BadInput("Say what happened, with --result held or --result recurred.")
        verification.set_notes(issue, actor=self.command.actor, **notes)
        if self.options.result:
            self.record(issue, Proof.Level.STATED)
        else:
            value = {"issue": issue.pk, "status": issue.status, "reopened": False, "proof": None}
            self.report(value, [f"Issue {issue.pk}: set {', '.join(notes)}."])


class Probe(_Proving):
    """Replay an issue's situation with the model, or record your own replay: a behavior proof."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("issue", nargs="?", metavar="ISSUE", help="with none, list the issues that are due")
        parser.add_argument("--result", choices=verification.RESULTS, help="what your own replay showed")
        parser.add_argument("--note", default="", metavar="TEXT", help="what you saw")

    def run(self) -> None:
        if self.options.issue is None:
            return self._list_due()
        issue = find_issue(self.options.issue)
        if self.options.result:
            return self.record(issue, Proof.Level.BEHAVIOR)
        checked = verification.probe(issue, actor=self.command.actor)
        passed = checked.proof is not None and checked.proof.verdict == Proof.Verdict.PASSED
        return self.report_finding(issue, checked, code=0 if passed else 1)

    def _list_due(self) -> None:
        if self.options.result:
            raise BadInput("--result needs an ISSUE.")
        due = list(guards.due_for_probe())
        lines = [f"{issue}  ({issue.skill_id})\n    watch for: {issue.watch or 'no predicate'}" for issue in due]
        self.report({"due": [issue_json(issue) for issue in due]}, lines or ["No probe is due."])
