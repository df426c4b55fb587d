from django.db import models

__all__ = ["RulePredicate"]


class RulePredicate(models.Model):
    """What a model drafted for one rule of a file, kept so that the rule is asked about once."""

    # A fingerprint of the rule's words.
    key = models.CharField(max_length=40, unique=True)
    # Null if no action shows the rule.
    predicate = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return self.key
