"""What people did in the admin."""

from django.db import models
from django.utils import timezone

__all__ = ["Submission"]


class Submission(models.Model):
    """The form that an account sent last. In the database, so that every server process sees it."""

    account = models.CharField(max_length=150, unique=True)
    # A fingerprint of the address and of all that was sent.
    key = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # Where it led. Empty while it is being worked on.
    location = models.CharField(max_length=500, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.account} at {self.at:%H:%M}"
