from audit.cli import ACTIONS
from tracker.management.action import ActionCommand


class Command(ActionCommand):
    help = "Did the fix hold, and does the loop work? Scored runs, lessons, proofs, guards and health."
    actions = ACTIONS
