"""The stored actions of conversations."""

from tracker.watches.log.reading import Log, log_of, logs_of, refusals

__all__ = ["Log", "log_of", "logs_of", "refusals"]
