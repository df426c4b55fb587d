"""The stored actions of conversations."""

from tracker.watches.log.reading import Log, hook_runs, log_of, logs_of, refusals

__all__ = ["Log", "hook_runs", "log_of", "logs_of", "refusals"]
