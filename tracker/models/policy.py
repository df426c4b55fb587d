from django.db import models
from django.utils import timezone


class PolicyChange(models.Model):
    """A threshold was moved. The newest row for a name is its value."""

    name = models.CharField(max_length=64)
    previous = models.IntegerField()
    value = models.IntegerField()
    why = models.TextField(blank=True)
    actor = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.name}: {self.previous} to {self.value}"
