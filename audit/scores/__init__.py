"""Scored runs of a skill, and whether a fix moved the score."""
