"""Finds a save or an undo that a crash cut short."""

from correctionloop import home
from tracker.models import Proposal


def recover() -> list[str]:
    """Make file and database agree again, and say what was done. One query when there is nothing to do."""
    halfway = Proposal.objects.filter(state__in=[Proposal.State.SAVING, Proposal.State.UNDOING])
    machines = set(halfway.values_list("machine", flat=True))
    if not machines or home.machine_id() not in machines:
        return []
    from tracker.apply import journal, saving

    # A save that is merely slow holds this lock, and is done by the time that we have it.
    with journal.writing_lock():
        return [saving.mend(proposal) for proposal in halfway.filter(machine=home.machine_id())]
