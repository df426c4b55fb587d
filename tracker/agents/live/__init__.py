"""Live watches: a person's approval, the hook's wiring, and what waits or has gone wrong.

The hook itself is `correctionloop.live`. It reads one file, which only an approval on this machine writes.
"""

from tracker.agents.live.reporting import status_lines
from tracker.agents.live.switching import set_strength

__all__ = ["set_strength", "status_lines"]
