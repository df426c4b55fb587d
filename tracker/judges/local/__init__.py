"""The judge that needs no language model. Imports no Django."""

from tracker.judges.local.judge import LocalJudge

__all__ = ["LocalJudge"]
