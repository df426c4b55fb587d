from django.db import models

__all__ = ["ActionLog"]


class ActionLog(models.Model):
    """The actions found in one pass over one transcript. Read them through tracker.watches.log."""

    conversation = models.ForeignKey("Conversation", models.CASCADE, related_name="action_logs")
    # The id of the subagent that acted for the conversation, if one did.
    subagent = models.CharField(max_length=200, blank=True)
    # See tracker.actions.packing.
    packed = models.BinaryField()
    # The name of the file, on the machine that captured it, with the text that was written.
    texts = models.CharField(max_length=64, blank=True)
    # How many calls a hook or a deny rule refused.
    stopped = models.IntegerField(default=0)
    # See Transcript.hooks.
    hooks = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{len(self.packed):,} bytes of actions"
