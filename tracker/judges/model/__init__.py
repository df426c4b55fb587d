"""The judge that asks a language model. Imports no Django."""

from tracker.judges.model.judge import ModelJudge

__all__ = ["ModelJudge"]
