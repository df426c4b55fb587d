from django.db import models


class Project(models.Model):
    """A git remote, else a root folder."""

    key = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=200)
    # The remote as host/owner/repo, without credentials; else the root folder.
    address = models.TextField()
    product = models.CharField(max_length=200, blank=True, help_text="Projects with the same product count as one.")
    excluded = models.BooleanField(default=False, help_text="Capture leaves this project's conversations out.")
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="merged_projects")

    def __str__(self) -> str:
        return self.name


class ProjectFolder(models.Model):
    """A folder that an agent ran in, remembered because worktrees get deleted."""

    key = models.CharField(max_length=40, unique=True)
    machine = models.CharField(max_length=32, db_index=True)
    project = models.ForeignKey(Project, models.PROTECT, related_name="folders")
    path = models.TextField()
    # The top of the checkout that holds `path`, and of the main checkout if that one is a worktree.
    root = models.TextField()
    main_root = models.TextField()

    def __str__(self) -> str:
        return self.path

    @property
    def is_worktree(self) -> bool:
        return self.root != self.main_root
