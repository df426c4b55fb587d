"""The judge that needs no language model. Imports no Django."""

from tracker.capture.local.judge import LocalJudge

__all__ = ["LocalJudge"]
