"""Follows a saved rule through the later GOs that moved it or merged it. Nothing here writes."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from correctionloop import home
from tracker.apply.edited_files import shown_path
from tracker.models import Proposal, ProposalItem


@dataclass(frozen=True, slots=True)
class Move:
    at: datetime
    source: Path
    removed: frozenset[str]
    target: Path
    # What stands for the removed lines there.
    lines: list[str]


def saved_moves() -> list[Move]:
    """This machine's, oldest first."""
    saved = ProposalItem.objects.filter(proposal__state=Proposal.State.SAVED, proposal__machine=home.machine_id())
    items = saved.exclude(evidence="").select_related("proposal")
    moves = []
    for item in items.defer("proposal__before", "proposal__after", "proposal__diff").order_by(
        "proposal__saved_at", "pk"
    ):
        proposal = item.proposal
        target = Path(item.kept["path"]) if item.kept else shown_path(proposal, item.file)
        lines = [line for line in (item.kept["lines"] if item.kept else item.added) if line.strip()]
        # A rewording for an issue is a new rule, where a step of a prune keeps the old one.
        in_place = [] if item.issue_id else [{"file": item.file, "removed": item.removed, "added": []}]
        for part in (*in_place, *item.elsewhere):
            if lines and part["removed"] and not part["added"] and proposal.saved_at:
                source = shown_path(proposal, part["file"]).resolve()
                moves.append(Move(proposal.saved_at, source, frozenset(part["removed"]), target, lines))
    return moves


def follow(path: Path, lines: list[str], since: datetime | None, moves: list[Move]) -> tuple[Path, list[str]]:
    """Where a rule that was saved as `lines` of `path` should stand now, and in which words."""
    for move in moves:
        if (since is None or move.at > since) and not move.removed.isdisjoint(lines) and move.source == path.resolve():
            staying = [line for line in lines if line not in move.removed and move.target.resolve() == move.source]
            path, lines = move.target, lines if set(lines) <= set(move.lines) else [*staying, *move.lines]
    return path, lines
