from audit.cli import patterns
from tracker.management.action import ActionCommand


class Command(ActionCommand):
    help = "Find the failure shapes that recur across repositories, and write a report. Or act on one."
    actions = {
        "": patterns.Find,
        "accept": patterns.Accept,
        "dismiss": patterns.Dismiss,
        "contract": patterns.WriteContract,
        "result": patterns.Result,
        "product": patterns.Product,
    }
