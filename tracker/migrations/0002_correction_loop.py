import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0001_core_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="CaptureRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("machine", models.CharField(max_length=32)),
                ("owner", models.CharField(blank=True, max_length=150)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("judge", models.CharField(blank=True, max_length=200)),
                ("summary", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="CatalogueLock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("agent", models.CharField(max_length=32)),
                ("native_id", models.CharField(db_index=True, max_length=200)),
                ("occasion", models.CharField(max_length=40)),
                ("owner", models.CharField(blank=True, max_length=150)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("branch", models.CharField(blank=True, max_length=200)),
                ("headless", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("last_at", models.DateTimeField(blank=True, db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Forgotten",
            fields=[
                ("key", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="ModelCall",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=200)),
                ("task", models.CharField(max_length=50)),
                ("input_tokens", models.PositiveIntegerField()),
                ("output_tokens", models.PositiveIntegerField()),
                ("cost", models.FloatField(default=0, help_text="In US dollars, where the provider gives it.")),
                ("estimated", models.BooleanField(default=False, help_text="The provider gave no count of tokens.")),
                ("failed", models.BooleanField(default=False)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ModelReply",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("reply", models.TextField()),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name_plural": "model replies",
            },
        ),
        migrations.CreateModel(
            name="PolicyChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=64)),
                ("previous", models.IntegerField()),
                ("value", models.IntegerField()),
                ("why", models.TextField(blank=True)),
                ("actor", models.CharField(max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Waiting for GO"),
                            ("approved", "Approved, to be saved where the file is"),
                            ("saving", "Saving"),
                            ("saved", "Saved"),
                            ("undoing", "Undoing"),
                            ("undone", "Undone"),
                            ("rejected", "Rejected"),
                            ("superseded", "Superseded"),
                        ],
                        db_index=True,
                        default="draft",
                        max_length=16,
                    ),
                ),
                ("origin", models.CharField(default="rows", max_length=200, verbose_name="drafted with")),
                ("drafted_by", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("machine", models.CharField(blank=True, max_length=32)),
                ("path", models.TextField(blank=True)),
                ("delegate", models.TextField(blank=True)),
                ("checkout", models.TextField(blank=True)),
                ("branch", models.CharField(blank=True, max_length=255)),
                ("before_digest", models.CharField(blank=True, max_length=64)),
                ("encoding", models.CharField(default="utf-8", max_length=16)),
                ("before", models.TextField(blank=True)),
                ("after", models.TextField(blank=True)),
                ("diff", models.TextField(blank=True)),
                ("decided_by", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("reason", models.TextField(blank=True)),
                ("undone_by", models.CharField(blank=True, max_length=200)),
                ("saved_at", models.DateTimeField(blank=True, null=True)),
                ("proofs_due", models.BooleanField(default=False)),
                ("commit", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "permissions": [("go_proposal", "Can give the GO that saves a change to a skill")],
            },
        ),
        migrations.CreateModel(
            name="ProposalItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("edits", models.JSONField(default=list)),
                ("note", models.TextField(blank=True)),
                ("removed", models.JSONField(default=list)),
                ("added", models.JSONField(default=list)),
                ("reference_path", models.CharField(blank=True, max_length=200)),
                ("reference", models.TextField(blank=True)),
                ("watch", models.TextField(blank=True, verbose_name="watch predicate")),
                ("watch_match", models.CharField(blank=True, max_length=200)),
                ("override", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SignInAttempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("account", models.CharField(db_index=True, max_length=40)),
                ("address", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SkillAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(db_index=True, max_length=255)),
                ("identity", models.CharField(blank=True, max_length=40)),
                ("command_key", models.CharField(blank=True, max_length=40)),
                ("command_stamp", models.CharField(blank=True, max_length=40)),
            ],
            options={
                "verbose_name_plural": "skill aliases",
            },
        ),
        migrations.CreateModel(
            name="SkillCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("machine", models.CharField(db_index=True, max_length=32)),
                ("path", models.TextField()),
                ("real_path", models.TextField(blank=True)),
                ("root", models.TextField(blank=True)),
                ("folder_name", models.CharField(blank=True, max_length=255)),
                ("declared_name", models.CharField(blank=True, max_length=255)),
                ("size", models.BigIntegerField(default=0)),
                ("mtime_ns", models.BigIntegerField(default=0)),
                ("missing_since", models.DateTimeField(blank=True, null=True)),
                ("is_worktree", models.BooleanField(default=False)),
                ("in_plugin_cache", models.BooleanField(default=False)),
                ("on_load_path", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name_plural": "skill copies",
            },
        ),
        migrations.CreateModel(
            name="SkillUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("name", models.CharField(max_length=255)),
                ("path", models.TextField(blank=True)),
                ("line", models.IntegerField(default=0)),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="SkillVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                ("text", models.TextField()),
                ("written_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("first_seen", models.DateTimeField(default=django.utils.timezone.now)),
                ("on_branch", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SourceFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("machine", models.CharField(db_index=True, max_length=32)),
                ("path", models.TextField()),
                ("format", models.CharField(blank=True, max_length=32)),
                ("size", models.BigIntegerField(default=0)),
                ("mtime_ns", models.BigIntegerField(default=0)),
                ("cursor", models.JSONField(default=dict)),
                ("skip_reason", models.CharField(blank=True, max_length=300)),
                ("bad_lines", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ToolLog",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("calls", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Violation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(choices=[("guard", "Failing guard"), ("rule", "Deleted rule")], max_length=16),
                ),
                ("machine", models.CharField(max_length=32)),
                ("note", models.TextField(blank=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("reopened_at", models.DateTimeField(blank=True, null=True)),
                ("saved_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="WatchedUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("used_at", models.DateTimeField()),
                ("broken", models.BooleanField(default=False)),
                ("call", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="issue",
            name="archived_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="area",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AddField(
            model_name="issue",
            name="base_count",
            field=models.IntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="issue",
            name="cause",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="issue",
            name="closed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="closed_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("proven", "Proven"),
                    ("wont_fix", "Won't fix"),
                    ("merged", "Merged"),
                    ("unproven", "Unproven"),
                    ("withdrawn", "Withdrawn"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="conflicts_with",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="conflicting",
                to="tracker.issue",
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="count",
            field=models.IntegerField(db_default=1, default=1, verbose_name="times heard"),
        ),
        migrations.AddField(
            model_name="issue",
            name="details",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="entry_type",
            field=models.CharField(
                choices=[("learning", "Learning"), ("error", "Error"), ("heal", "Heal"), ("feature", "Feature")],
                db_default="learning",
                default="learning",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="expected",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="expected behaviour"),
        ),
        migrations.AddField(
            model_name="issue",
            name="external_id",
            field=models.CharField(blank=True, db_default="", db_index=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="issue",
            name="filed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="gap",
            field=models.CharField(
                blank=True,
                choices=[
                    ("missing", "The rule was missing"),
                    ("ignored", "The rule was written and ignored"),
                    ("not_fired", "The skill never fired"),
                ],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="kind",
            field=models.CharField(
                choices=[("user", "A person's correction"), ("reality", "A failure, then a verified way")],
                db_default="user",
                default="user",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="last_heard_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="likely_fixed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="issue",
            name="merged_into",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="merged_issues",
                to="tracker.issue",
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="pattern_key",
            field=models.CharField(blank=True, db_default="", db_index=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="issue",
            name="prevention",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="Why a mechanical rule needs no guard, or where its guard is.",
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="priority",
            field=models.CharField(
                choices=[("low", "Low"), ("medium", "Medium"), ("high", "High"), ("critical", "Critical")],
                db_default="medium",
                default="medium",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="reopened_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="rollback",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="rollback note"),
        ),
        migrations.AddField(
            model_name="issue",
            name="rule_class",
            field=models.CharField(
                choices=[("mechanical", "Mechanical"), ("judgmental", "Judgmental")],
                db_default="judgmental",
                default="judgmental",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="saved_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="scenario",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="issue",
            name="snoozed_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="issue",
            name="verification",
            field=models.TextField(blank=True, db_default="", default="", verbose_name="verification note"),
        ),
        migrations.AddField(
            model_name="issue",
            name="watch",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="What the mistake looks like if it comes back.",
                verbose_name="watch predicate",
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="watch_match",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Text that shows in the tool log when the rule is broken.",
                max_length=200,
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="written_rule",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="skill",
            name="identity",
            field=models.CharField(blank=True, db_default="", db_index=True, default="", max_length=40),
        ),
        migrations.AddField(
            model_name="skill",
            name="kind",
            field=models.CharField(
                choices=[
                    ("skill", "Skill"),
                    ("command", "Command"),
                    ("subagent", "Subagent"),
                    ("rule", "Rules file"),
                    ("memory", "Memory file"),
                ],
                db_default="skill",
                default="skill",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="merged_into",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="merged_skills",
                to="tracker.skill",
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="relative_path",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="skill",
            name="scope",
            field=models.CharField(blank=True, db_default="", default="", max_length=255),
        ),
        migrations.AddField(
            model_name="skill",
            name="scope_kind",
            field=models.CharField(
                blank=True,
                choices=[("user", "User"), ("project", "Project"), ("plugin", "Plugin"), ("folder", "Folder")],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("actor", models.CharField(max_length=200)),
                ("action", models.CharField(db_index=True, max_length=32)),
                ("note", models.TextField(blank=True)),
                (
                    "issue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="tracker.issue"
                    ),
                ),
            ],
            options={
                "ordering": ["at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Guard",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("command", models.TextField()),
                (
                    "origin",
                    models.CharField(
                        choices=[("person", "Person"), ("model", "Model"), ("import", "Import")],
                        default="person",
                        max_length=16,
                    ),
                ),
                ("folder", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("retired_at", models.DateTimeField(blank=True, null=True)),
                ("ran_at", models.DateTimeField(blank=True, null=True, verbose_name="last run")),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("clean", "Clean"), ("failing", "Failing"), ("broken", "Broken")],
                        max_length=16,
                    ),
                ),
                ("output", models.TextField(blank=True)),
                ("seen_failing", models.BooleanField(default=False)),
                (
                    "issue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="guards", to="tracker.issue"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("draft", "Drafting"), ("prove", "Proving")], max_length=16)),
                (
                    "state",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        db_index=True,
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("arguments", models.JSONField(default=dict)),
                ("actor", models.CharField(max_length=200)),
                ("task_id", models.CharField(blank=True, max_length=64)),
                ("machine", models.CharField(blank=True, max_length=32)),
                ("alive_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.IntegerField(default=0)),
                ("steps_done", models.IntegerField(default=0)),
                ("steps", models.IntegerField(default=1)),
                ("message", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "skill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="tracker.skill"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("echo", models.CharField(blank=True, db_index=True, max_length=40)),
                ("line", models.IntegerField(default=0)),
                ("kind", models.CharField(default="typed", max_length=16)),
                ("said_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("stored_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
                ("context", models.JSONField(default=dict)),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting for the judge"),
                            ("judged", "Judged, not yet filed"),
                            ("done", "Done"),
                        ],
                        db_index=True,
                        default="pending",
                        max_length=8,
                    ),
                ),
                ("judge", models.CharField(blank=True, db_index=True, max_length=200)),
                ("score", models.FloatField(blank=True, null=True)),
                ("verdict", models.JSONField(blank=True, null=True)),
                ("unreadable", models.BooleanField(default=False)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="messages", to="tracker.conversation"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("name", models.CharField(max_length=200)),
                ("address", models.TextField()),
                (
                    "product",
                    models.CharField(
                        blank=True, help_text="Projects with the same product count as one.", max_length=200
                    ),
                ),
                (
                    "excluded",
                    models.BooleanField(default=False, help_text="Capture leaves this project's conversations out."),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="merged_projects",
                        to="tracker.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("filed", "Filed"),
                            ("review", "Waiting for review"),
                            ("needs_skill", "Needs a new skill"),
                            ("set_aside", "Set Aside"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=32)),
                (
                    "kind",
                    models.CharField(
                        choices=[("user", "A person's correction"), ("reality", "A failure, then a verified way")],
                        default="user",
                        max_length=16,
                    ),
                ),
                ("quote", models.TextField()),
                ("context", models.JSONField(blank=True, default=dict)),
                ("said_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("owner", models.CharField(blank=True, max_length=150, verbose_name="said by")),
                ("task", models.CharField(blank=True, max_length=200)),
                ("occasion", models.CharField(max_length=40)),
                ("agent", models.CharField(blank=True, max_length=64)),
                ("judge", models.CharField(blank=True, max_length=200)),
                ("score", models.FloatField(default=1)),
                ("rank", models.FloatField(default=0)),
                ("title", models.TextField()),
                ("scenario", models.TextField(blank=True)),
                ("expected", models.TextField(blank=True)),
                ("cause", models.TextField(blank=True)),
                ("pattern_key", models.CharField(blank=True, db_index=True, max_length=200)),
                ("rule_key", models.CharField(blank=True, db_index=True, max_length=64)),
                ("area", models.CharField(blank=True, max_length=100)),
                (
                    "priority",
                    models.CharField(
                        choices=[("low", "Low"), ("medium", "Medium"), ("high", "High"), ("critical", "Critical")],
                        default="medium",
                        max_length=16,
                    ),
                ),
                (
                    "gap",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("missing", "The rule was missing"),
                            ("ignored", "The rule was written and ignored"),
                            ("not_fired", "The skill never fired"),
                        ],
                        max_length=16,
                    ),
                ),
                ("written_rule", models.TextField(blank=True)),
                ("suggested_name", models.CharField(blank=True, max_length=100)),
                ("group", models.CharField(blank=True, db_index=True, max_length=40)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("decided_by", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "conflicts_with",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tracker.issue",
                    ),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="corrections",
                        to="tracker.conversation",
                    ),
                ),
                (
                    "first_issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tracker.issue",
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="corrections",
                        to="tracker.issue",
                    ),
                ),
                (
                    "likely_issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="likely_repeats",
                        to="tracker.issue",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="routed_corrections",
                        to="tracker.skill",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="corrections",
                        to="tracker.message",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="corrections",
                        to="tracker.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="conversation",
            name="project",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="conversations",
                to="tracker.project",
            ),
        ),
        migrations.AddField(
            model_name="issue",
            name="project",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="issues",
                to="tracker.project",
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="project",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="skills",
                to="tracker.project",
            ),
        ),
        migrations.CreateModel(
            name="ProjectFolder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("machine", models.CharField(db_index=True, max_length=32)),
                ("path", models.TextField()),
                ("root", models.TextField()),
                ("main_root", models.TextField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="folders", to="tracker.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Proof",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "level",
                    models.CharField(
                        choices=[("stated", "Stated"), ("behavior", "Behavior"), ("artifact", "Artifact")],
                        max_length=16,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("passed", "Passed"), ("failed", "Failed"), ("inconclusive", "Inconclusive")],
                        max_length=16,
                    ),
                ),
                ("summary", models.TextField(blank=True)),
                ("evidence", models.JSONField(default=dict)),
                ("actor", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "issue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="proofs", to="tracker.issue"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="issue",
            name="closing_proof",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tracker.proof",
            ),
        ),
        migrations.AddIndex(
            model_name="issue",
            index=models.Index(fields=["status", "count"], name="idx_issues_status_count"),
        ),
        migrations.AddIndex(
            model_name="issue",
            index=models.Index(fields=["status", "reopened_at"], name="idx_issues_status_reopened"),
        ),
        migrations.AddIndex(
            model_name="issue",
            index=models.Index(fields=["status", "saved_at", "reopened_at"], name="idx_issues_status_saved"),
        ),
        migrations.AddIndex(
            model_name="issue",
            index=models.Index(fields=["status", "skill", "count"], name="idx_issues_status_skill_count"),
        ),
        migrations.AddIndex(
            model_name="issue",
            index=models.Index(fields=["status", "id"], name="idx_issues_status_id"),
        ),
        migrations.AddIndex(
            model_name="issue",
            index=models.Index(fields=["archived_at"], name="idx_issues_archived"),
        ),
        migrations.AddIndex(
            model_name="issue",
            index=models.Index(fields=["status", "snoozed_until"], name="idx_issues_status_snoozed"),
        ),
        migrations.AddField(
            model_name="proposal",
            name="skill",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="proposals", to="tracker.skill"
            ),
        ),
        migrations.AddField(
            model_name="proof",
            name="proposal",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="proofs",
                to="tracker.proposal",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="proposal",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="tracker.proposal",
            ),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="issue",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="proposal_items",
                to="tracker.issue",
            ),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="proposal",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="items", to="tracker.proposal"
            ),
        ),
        migrations.AddField(
            model_name="skillalias",
            name="skill",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="tracker.skill"
            ),
        ),
        migrations.AddField(
            model_name="skillcopy",
            name="project",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="skill_copies",
                to="tracker.project",
            ),
        ),
        migrations.AddField(
            model_name="skillcopy",
            name="skill",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="copies", to="tracker.skill"
            ),
        ),
        migrations.AddField(
            model_name="skilluse",
            name="conversation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="skill_uses", to="tracker.conversation"
            ),
        ),
        migrations.AddField(
            model_name="skilluse",
            name="skill",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="uses",
                to="tracker.skill",
            ),
        ),
        migrations.AddField(
            model_name="skillversion",
            name="skill",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="tracker.skill"
            ),
        ),
        migrations.AddField(
            model_name="skilluse",
            name="version",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="uses",
                to="tracker.skillversion",
            ),
        ),
        migrations.AddField(
            model_name="skillcopy",
            name="version",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tracker.skillversion",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="source",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="messages",
                to="tracker.sourcefile",
            ),
        ),
        migrations.AddField(
            model_name="toollog",
            name="conversation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tool_logs", to="tracker.conversation"
            ),
        ),
        migrations.AddField(
            model_name="violation",
            name="issue",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="violations", to="tracker.issue"
            ),
        ),
        migrations.AddField(
            model_name="watcheduse",
            name="conversation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="watched_uses", to="tracker.conversation"
            ),
        ),
        migrations.AddField(
            model_name="watcheduse",
            name="issue",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="watched_uses", to="tracker.issue"
            ),
        ),
        migrations.AddIndex(
            model_name="correction",
            index=models.Index(fields=["state", "rank"], name="idx_corrections_state_rank"),
        ),
        migrations.AddIndex(
            model_name="correction",
            index=models.Index(fields=["state", "said_at"], name="idx_corrections_state_said"),
        ),
        migrations.AddIndex(
            model_name="skilluse",
            index=models.Index(fields=["skill", "used_at"], name="idx_uses_skill_time"),
        ),
    ]
