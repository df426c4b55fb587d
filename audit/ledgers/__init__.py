"""Retrospectives and ledgers, brought in and written out."""
