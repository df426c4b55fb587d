from django.db import models

__all__ = ["ReviewBranch"]


class ReviewBranch(models.Model):
    """The branch that a proposal went to instead of the checkout, and its pull request if it has one."""

    proposal = models.OneToOneField("Proposal", models.CASCADE, related_name="review")
    name = models.CharField(max_length=255)
    base = models.CharField(max_length=255)
    commit = models.CharField(max_length=64)
    # False until git has the branch, so that a rerun can tell a crash from a deletion.
    is_made = models.BooleanField(default=False)
    # As host/owner/repo.
    repository = models.TextField(blank=True)
    number = models.IntegerField(null=True, blank=True)
    url = models.TextField(blank=True)
    # The commit that the merge put on the base branch.
    merged_as = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"pull request #{self.number}" if self.number else f"branch {self.name}"
