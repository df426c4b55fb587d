from django.db import models
from django.utils import timezone

__all__ = ["Guard"]


class Guard(models.Model):
    """A command that exits non-zero when an issue's rule is broken. A new row is unapproved and never runs."""

    issue = models.ForeignKey("Issue", models.CASCADE, related_name="guards")
    command = models.TextField()
    # "person", "model" or "import".
    origin = models.CharField(max_length=16, default="person")
    created_at = models.DateTimeField(default=timezone.now)
