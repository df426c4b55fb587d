"""What lets a file be imported again after it was edited."""

from django.db import models


class ImportedRow(models.Model):
    """The row of one file that an issue came from, as it last read. It holds checksums, and nobody's words."""

    issue = models.ForeignKey("tracker.Issue", models.CASCADE, related_name="imported_rows")
    # Of the file's path, and of the row's id there.
    source = models.CharField(max_length=40)
    name = models.CharField(max_length=40, blank=True)
    line = models.IntegerField()
    # See audit.ledgers.marks. `exported` is what the row said of its own export.
    marks = models.TextField()
    exported = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Line {self.line}, as issue {self.issue_id}"
