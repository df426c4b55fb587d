import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0002_correction_loop"),
    ]

    operations = [
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("machine", models.CharField(db_index=True, max_length=32)),
                ("client", models.CharField(max_length=16)),
                ("path", models.TextField()),
                ("name", models.CharField(blank=True, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="RulePredicate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("predicate", models.JSONField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("account", models.CharField(max_length=150, unique=True)),
                ("key", models.CharField(blank=True, max_length=40)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("location", models.CharField(blank=True, max_length=500)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="correction",
            name="reminder",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="issue",
            name="base_source",
            field=models.CharField(blank=True, db_default="", default="", max_length=50),
        ),
        migrations.AddField(
            model_name="message",
            name="gathered",
            field=models.BooleanField(db_default=False, db_index=True, default=False),
        ),
        migrations.AddField(
            model_name="proposal",
            name="other_files",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="proposal",
            name="predicates_digest",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="elsewhere",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="evidence",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="file",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="kept",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="predicate",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="proposalitem",
            name="revised_by",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="sourcefile",
            name="actions_read",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="sourcefile",
            name="awaits",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[("draft", "Drafting"), ("prove", "Proving"), ("prune", "Pruning")], max_length=16
            ),
        ),
        migrations.AlterField(
            model_name="proof",
            name="level",
            field=models.CharField(
                choices=[
                    ("stated", "Stated"),
                    ("behavior", "Behavior"),
                    ("observed", "Observed"),
                    ("artifact", "Artifact"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="proposal",
            name="state",
            field=models.CharField(
                choices=[
                    ("draft", "Waiting for GO"),
                    ("approved", "Approved, to be saved where the file is"),
                    ("in_review", "In review"),
                    ("saving", "Saving"),
                    ("saved", "Saved"),
                    ("undoing", "Undoing"),
                    ("undone", "Undone"),
                    ("rejected", "Rejected"),
                    ("superseded", "Out of date"),
                ],
                db_index=True,
                default="draft",
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="ActionLog",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subagent", models.CharField(blank=True, max_length=200)),
                ("packed", models.BinaryField()),
                ("texts", models.CharField(blank=True, max_length=64)),
                ("stopped", models.IntegerField(default=0)),
                ("hooks", models.JSONField(default=dict)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="action_logs",
                        to="tracker.conversation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Excuse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("action_ids", models.JSONField(default=list)),
                ("why", models.TextField(blank=True)),
                ("actor", models.CharField(max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="excuses", to="tracker.conversation"
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="excuses", to="tracker.issue"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LiveWatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("machine", models.CharField(blank=True, db_index=True, max_length=32)),
                ("key", models.CharField(max_length=40, unique=True)),
                (
                    "strength",
                    models.CharField(choices=[("remind", "Remind"), ("ask", "Ask"), ("block", "Block")], max_length=8),
                ),
                ("predicate", models.JSONField(default=dict)),
                ("wording", models.TextField()),
                ("shared_as", models.CharField(blank=True, max_length=100)),
                ("approved_by", models.CharField(max_length=200)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("paused", "Paused"),
                            ("removed", "Removed"),
                            ("replaced", "Replaced"),
                            ("declined", "Declined"),
                            ("lost", "Lost"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="live_watches", to="tracker.issue"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Firing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("at", models.DateTimeField(db_index=True)),
                ("client", models.CharField(max_length=32)),
                ("native_id", models.CharField(db_index=True, max_length=200)),
                ("call_id", models.CharField(blank=True, max_length=200)),
                ("call", models.CharField(blank=True, max_length=300)),
                (
                    "effect",
                    models.CharField(
                        choices=[
                            ("blocked", "Blocked"),
                            ("asked", "Asked"),
                            ("reminded", "Reminded"),
                            ("sent_back", "Sent Back"),
                            ("let_through", "Let Through"),
                        ],
                        max_length=16,
                    ),
                ),
                ("was_breach", models.BooleanField(default=True)),
                ("overruled", models.BooleanField(default=False)),
                ("circumstances", models.JSONField(default=dict)),
                (
                    "conversation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="firings",
                        to="tracker.conversation",
                    ),
                ),
                (
                    "watch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="firings", to="tracker.livewatch"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Repeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("rule", "Rule"), ("request", "Request"), ("failure", "Failure")],
                        default="rule",
                        max_length=16,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("quiet", "Quiet"),
                            ("waiting", "Waiting"),
                            ("filed", "Filed"),
                            ("drafted", "Drafted"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("title", models.TextField()),
                ("conversations", models.IntegerField(default=1)),
                ("first_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("score", models.FloatField(default=0)),
                ("rank", models.FloatField(default=0)),
                ("habit", models.BooleanField(default=False)),
                ("needs_skill", models.BooleanField(default=False)),
                ("suggested_name", models.CharField(blank=True, max_length=100)),
                ("decided_by", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="repeats",
                        to="tracker.issue",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merged_repeats",
                        to="tracker.repeat",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="repeats",
                        to="tracker.project",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="repeats",
                        to="tracker.skill",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Quote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("text", models.TextField()),
                ("part", models.TextField(blank=True)),
                ("vector", models.BinaryField(blank=True, null=True)),
                ("said_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("occasion", models.CharField(max_length=40)),
                ("owner", models.CharField(blank=True, max_length=150)),
                ("score", models.FloatField(default=0)),
                ("order", models.BooleanField(default=False)),
                ("attached", models.BooleanField(default=False)),
                ("frame", models.CharField(blank=True, max_length=16)),
                (
                    "correction",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quotes",
                        to="tracker.correction",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="quotes",
                        to="tracker.message",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tracker.project",
                    ),
                ),
                (
                    "left_out_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="left_out",
                        to="tracker.repeat",
                    ),
                ),
                (
                    "repeat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="quotes",
                        to="tracker.repeat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("actor", models.CharField(max_length=200)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("filed", "Filed"),
                            ("deferred", "Needs a new skill"),
                            ("drafted", "Drafted"),
                            ("rejected", "Rejected"),
                        ],
                        max_length=16,
                    ),
                ),
                ("trail", models.JSONField(default=dict)),
                (
                    "issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions",
                        to="tracker.issue",
                    ),
                ),
                (
                    "proposal",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tracker.proposal",
                    ),
                ),
                (
                    "repeat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="tracker.repeat",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ReviewBranch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("base", models.CharField(max_length=255)),
                ("commit", models.CharField(max_length=64)),
                ("is_made", models.BooleanField(default=False)),
                ("repository", models.TextField(blank=True)),
                ("number", models.IntegerField(blank=True, null=True)),
                ("url", models.TextField(blank=True)),
                ("merged_as", models.CharField(blank=True, max_length=64)),
                (
                    "proposal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="review", to="tracker.proposal"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("predicate", models.JSONField()),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("plain", "Drafted from the rule's words"),
                            ("model", "Drafted by a model"),
                            ("person", "Written by hand"),
                            ("match", "Made from the text to match"),
                        ],
                        default="person",
                        max_length=16,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("drafted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("accepted_by", models.CharField(blank=True, max_length=200)),
                ("accepted_at", models.DateTimeField(blank=True, null=True)),
                ("redraft", models.JSONField(blank=True, null=True)),
                ("counts_from", models.DateTimeField(blank=True, null=True)),
                ("counts_after", models.BigIntegerField(default=0)),
                ("basis", models.CharField(blank=True, max_length=40)),
                ("reminders", models.JSONField(default=dict)),
                ("unsettled", models.BooleanField(default=False)),
                ("before_reopening", models.JSONField(blank=True, null=True)),
                (
                    "issue",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="measure", to="tracker.issue"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "watches",
            },
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("broken", "Broken"),
                            ("stopped", "Stopped"),
                            ("unknown", "Unknown"),
                            ("reminded", "Reminded"),
                            ("kept", "Kept"),
                            ("excused", "Excused"),
                            ("moot", "Moot"),
                        ],
                        max_length=16,
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("call", models.TextField(blank=True)),
                ("at", models.DateTimeField()),
                ("hits", models.JSONField(blank=True, null=True)),
                ("partial", models.BooleanField(default=False)),
                ("old_text", models.BooleanField(default=False)),
                ("enforced", models.BooleanField(default=False)),
                (
                    "unread",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("needed", "Only a model can tell"),
                            ("queued", "A model reads it at the next capture"),
                        ],
                        max_length=8,
                    ),
                ),
                ("reading", models.JSONField(blank=True, null=True)),
                ("machine", models.CharField(blank=True, max_length=32)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="marks", to="tracker.conversation"
                    ),
                ),
                (
                    "issue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="tracker.issue",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("issue", "conversation"), name="uq_marks_issue_conversation")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="repeat",
            index=models.Index(fields=["state", "rank"], name="idx_repeats_state_rank"),
        ),
    ]
