from django.db import models
from django.utils import timezone

from tracker.models.fields import optional_text, optional_word

__all__ = ["CatalogueLock", "Profile", "Skill", "SkillAlias", "SkillCopy", "SkillVersion"]


class Skill(models.Model):
    """A place where rules live. The first five columns are the original `skills` table."""

    class Stage(models.TextChoices):
        PLANNED = "planned"
        LIVE = "live"

    class Kind(models.TextChoices):
        SKILL = "skill"
        COMMAND = "command"
        SUBAGENT = "subagent"
        RULE = "rule", "Rules file"
        MEMORY = "memory", "Memory file"

    class ScopeKind(models.TextChoices):
        USER = "user"
        PROJECT = "project"
        PLUGIN = "plugin"
        FOLDER = "folder"

    skill_name = models.CharField("name", max_length=255, primary_key=True)
    what_it_does = models.TextField(null=True, blank=True)
    stage = models.CharField(max_length=16, null=True, blank=True, choices=Stage)
    open_issues = models.IntegerField(default=0, db_default=0)
    last_updated = models.DateField(null=True, blank=True)

    kind = optional_word(16, "skill", choices=Kind)
    scope_kind = optional_word(16, choices=ScopeKind)
    scope = optional_word(255)
    relative_path = optional_text()
    # A fingerprint of scope and relative path; empty until the skill has a file.
    identity = optional_word(40, db_index=True)
    project = models.ForeignKey("Project", models.PROTECT, null=True, blank=True, related_name="skills")
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="merged_skills")

    class Meta:
        db_table = "skills"
        constraints = [
            models.CheckConstraint(condition=models.Q(stage__in=["planned", "live"]), name="ck_skills_stage")
        ]

    def __str__(self) -> str:
        return self.skill_name


class SkillAlias(models.Model):
    """Another name that a skill answers to."""

    name = models.CharField(max_length=255, db_index=True)
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="aliases")
    # The skill's identity under this name, if it was renamed: a checkout that is behind still has it there.
    identity = models.CharField(max_length=40, blank=True)
    # For a command that only calls the skill, a fingerprint of its file's place, and one of its size and time.
    command_key = models.CharField(max_length=40, blank=True)
    command_stamp = models.CharField(max_length=40, blank=True)

    class Meta:
        verbose_name_plural = "skill aliases"

    def __str__(self) -> str:
        return self.name


class SkillVersion(models.Model):
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="versions")
    # SHA-256 of the real bytes; `text` is redacted.
    digest = models.CharField(max_length=64)
    text = models.TextField()
    # When this text came to be: the file's modification time.
    written_at = models.DateTimeField(default=timezone.now)
    first_seen = models.DateTimeField(default=timezone.now)
    # Seen in a worktree, so perhaps never in force anywhere else.
    on_branch = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.skill_id} {self.digest[:8]}"


class SkillCopy(models.Model):
    """Where a skill's file is on one machine."""

    key = models.CharField(max_length=40, unique=True)
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="copies")
    machine = models.CharField(max_length=32, db_index=True)
    path = models.TextField()
    real_path = models.TextField(blank=True)
    # The checkout, plugin, library or home folder that it was found in.
    root = models.TextField(blank=True)
    # The one project that sees this file; empty if all do.
    project = models.ForeignKey("Project", models.PROTECT, null=True, blank=True, related_name="skill_copies")
    # Claude Code calls a skill by its folder, Codex and Gemini by the name in its frontmatter.
    folder_name = models.CharField(max_length=255, blank=True)
    declared_name = models.CharField(max_length=255, blank=True)
    version = models.ForeignKey(SkillVersion, models.SET_NULL, null=True, blank=True, related_name="+")
    size = models.BigIntegerField(default=0)
    mtime_ns = models.BigIntegerField(default=0)
    missing_since = models.DateTimeField(null=True, blank=True)
    is_worktree = models.BooleanField(default=False)
    # Overwritten when the plugin updates.
    in_plugin_cache = models.BooleanField(default=False)
    # Some agent looks for skills here.
    on_load_path = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "skill copies"

    def __str__(self) -> str:
        return self.path


class Profile(models.Model):
    """One of a client's folders of personal files on one machine, such as a `CLAUDE_CONFIG_DIR` for work."""

    machine = models.CharField(max_length=32, db_index=True)
    client = models.CharField(max_length=16)
    path = models.TextField()
    # Empty for the first one seen, whose files are simply the person's own.
    name = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return self.path


class CatalogueLock(models.Model):
    """One row, locked by whoever adds or names skills, on any machine."""

    def __str__(self) -> str:
        return "catalogue lock"
