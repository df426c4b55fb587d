"""What language models were asked for, and the replies that need not be paid for again."""

from django.db import models
from django.utils import timezone


class ModelCall(models.Model):
    """One call that used tokens. Holds no text."""

    model = models.CharField(max_length=200)
    task = models.CharField(max_length=50)
    input_tokens = models.PositiveIntegerField()
    output_tokens = models.PositiveIntegerField()
    cost = models.FloatField(default=0, help_text="In US dollars, where the provider gives it.")
    estimated = models.BooleanField(default=False, help_text="The provider gave no count of tokens.")
    failed = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.task} by {self.model}"


class ModelReply(models.Model):
    """A checked reply, under the hash of the model and the request."""

    key = models.CharField(max_length=40, unique=True)
    reply = models.TextField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "model replies"

    def __str__(self) -> str:
        return self.key
