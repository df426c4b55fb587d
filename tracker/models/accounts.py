from django.db import models
from django.utils import timezone


class SignInAttempt(models.Model):
    """A password tried lately and not known to be right. In the database, so that every server process sees it."""

    # A fingerprint: people type passwords into the name field.
    account = models.CharField(max_length=40, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.address} at {self.at:%H:%M}"
