"""What an agent did, in one form for every client. Imports no Django.

The live hook imports this package on tool calls, so it keeps to modules that load in a fraction of a millisecond:
no `re`, `typing`, `dataclasses` or `pathlib`.
"""

from tracker.actions.action import Action
from tracker.actions.walker import Walker

__all__ = ["Action", "Walker"]
