from django.db import models
from django.utils import timezone

__all__ = ["Proposal"]


class Proposal(models.Model):
    """A diff to one copy of a skill for some of its issues."""

    skill = models.ForeignKey("Skill", models.PROTECT, related_name="proposals")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        permissions = [("go_proposal", "Can give the GO that saves a change to a skill")]
