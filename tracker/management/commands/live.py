import argparse
from collections.abc import Iterator
from pathlib import Path

from tracker.agents.live import approved, health, sharing, switching, waiting
from tracker.issues import find_issue
from tracker.lib.checkouts import locate
from tracker.lib.errors import Refusal
from tracker.management.action import Action, ActionCommand
from tracker.models import Project
from tracker.projects import project_for


def _shared_here() -> list[sharing.Shared]:
    """Those in the file of the checkout that the command is run in."""
    root = Path(locate(str(Path.cwd())).root)
    project: Project | None = project_for(root) if (root / sharing.FILE).is_file() else None
    return sharing.shared_in(project, root) if project else []


class Listing(Action):
    """List the live watches on this machine, and those that wait for your approval."""

    def run(self) -> None:
        now = approved.read()
        waits, troubles = waiting.everything(now), health.troubles(now)
        shared = [entry for entry in _shared_here() if not entry.is_decided]
        value = {
            "watches": [
                {key: watch[key] for key in ("issue", "strength", "predicate", "wording")} for watch in now.watches
            ],
            "waiting": [{"issue": each.issue, "why": each.why} for each in waits],
            "shared": [
                {key: getattr(entry, key) for key in ("name", "strength", "predicate", "wording")} for entry in shared
            ],
            "problems": [trouble.problem for trouble in troubles],
        }
        lines = [f"#{watch['issue']}  {watch['strength']}  {watch['wording']}" for watch in now.watches]
        lines = [*(lines or ["No watch is live on this machine."]), *self._shared(shared)]
        lines += [f"#{each.issue} waits: {each.why}. {each.mend}" for each in waits]
        self.report(value, lines + [f"WARNING: {trouble.problem} {trouble.mend}" for trouble in troubles])

    @staticmethod
    def _shared(entries: list[sharing.Shared]) -> Iterator[str]:
        for entry in entries:
            yield f"\n{entry.name} ({entry.strength}), from {sharing.FILE}, waits for you.\n  {entry.sentence}"
            yield "  The agent would be told: " + "\n    ".join(entry.wording.splitlines())
        if entries:
            yield "\nRun `correctionloop live approve`, or `decline`, for all of them or with their names."


class Approve(Action):
    """Give GO to the watches in this repository's file, on this machine."""

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="NAME", help="default: all that wait")

    def run(self) -> None:
        entries, names = _shared_here(), self.options.names
        if unknown := set(names) - {entry.name for entry in entries}:
            raise Refusal(f"{sharing.FILE} here has no watch named {', '.join(sorted(unknown))}.")
        chosen = [entry for entry in entries if (entry.name in names if names else not entry.is_decided)]
        lines = [line for entry in chosen for line in self.decide(entry)]
        self.report({"watches": [entry.name for entry in chosen]}, lines or [f"No watch waits in {sharing.FILE} here."])

    def decide(self, entry: sharing.Shared) -> list[str]:
        return sharing.approve(entry, actor=self.command.actor)


class Decline(Approve):
    """Turn down watches in this repository's file, so that the brief stops naming them."""

    def decide(self, entry: sharing.Shared) -> list[str]:
        sharing.decline(entry, actor=self.command.actor)
        return [f"{entry.name} is turned down."]


class Share(Action):
    """Write an issue's live watch into its repository, for you to commit."""

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("issue", type=int, metavar="ISSUE")

    def run(self) -> None:
        path = sharing.share(find_issue(self.options.issue), actor=self.command.actor)
        self.report({"file": path}, [f"Wrote {path}. Commit it, and each teammate is asked to approve it once."])


class Pause(Share):
    """Stop an issue's live watch until you resume it."""

    def run(self) -> None:
        self.report({"live": "off"}, switching.pause(self.options.issue, actor=self.command.actor))


class Resume(Share):
    """Switch a paused watch on again, as it was."""

    def run(self) -> None:
        issue = find_issue(self.options.issue)
        lines = switching.resume(issue, actor=self.command.actor)
        self.report({"live": issue.live_watches.strength_here()}, lines)


class Command(ActionCommand):
    help = "List, pause and share live watches. `watch ISSUE --live` switches one on."
    actions = {"": Listing, "approve": Approve, "decline": Decline, "share": Share, "pause": Pause, "resume": Resume}
