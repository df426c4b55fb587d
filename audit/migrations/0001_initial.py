import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tracker", "0002_correction_loop"),
    ]

    operations = [
        migrations.CreateModel(
            name="PatternRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ran_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("judge", models.CharField(max_length=200)),
                ("learnings", models.IntegerField(default=0)),
                ("corrections", models.IntegerField(default=0)),
                ("projects", models.IntegerField(default=0)),
                ("earlier", models.IntegerField(default=0)),
                ("came_back", models.IntegerField(default=0)),
                ("grew", models.IntegerField(default=0)),
                ("caveats", models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Contract",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.TextField()),
                ("component", models.TextField()),
                ("failure_mode", models.TextField()),
                ("improvement", models.TextField()),
                ("invariants", models.TextField()),
                ("falsification", models.TextField()),
                ("rollback", models.TextField()),
                ("author", models.CharField(max_length=200)),
                ("written_on", models.DateField(default=django.utils.timezone.localdate)),
                ("file", models.TextField(blank=True)),
                ("machine", models.CharField(blank=True, max_length=32)),
                (
                    "issue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="contracts", to="tracker.issue"
                    ),
                ),
                (
                    "superseded_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="supersedes",
                        to="audit.contract",
                    ),
                ),
            ],
            options={
                "verbose_name": "change contract",
            },
        ),
        migrations.CreateModel(
            name="ContractResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField(default=django.utils.timezone.localdate)),
                ("sample", models.TextField(blank=True, verbose_name="sample size")),
                ("observed", models.TextField(blank=True)),
                (
                    "verdict",
                    models.CharField(
                        choices=[("kept", "Kept"), ("reverted", "Reverted"), ("modified", "Modified")], max_length=16
                    ),
                ),
                ("actor", models.CharField(max_length=200)),
                (
                    "contract",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="audit.contract"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Learning",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("digest", models.CharField(db_index=True, max_length=40)),
                ("source", models.TextField()),
                ("section", models.TextField(blank=True)),
                ("date", models.DateField(blank=True, null=True)),
                ("title", models.TextField()),
                ("body", models.TextField(blank=True)),
                ("external_id", models.CharField(blank=True, max_length=200, verbose_name="id in its file")),
                ("imported_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="learnings",
                        to="tracker.issue",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="learnings", to="tracker.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lesson",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("text", models.TextField(verbose_name="lesson")),
                ("score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("expected", models.TextField(blank=True)),
                ("actual", models.TextField(blank=True)),
                ("why", models.TextField(blank=True)),
                ("fix", models.TextField(blank=True)),
                ("tags", models.TextField(blank=True, help_text="Separated by commas.")),
                ("file", models.TextField()),
                ("written_on", models.DateField(default=django.utils.timezone.localdate)),
                (
                    "skill",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="lessons",
                        to="tracker.skill",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pattern",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("shape", models.TextField(verbose_name="failure shape")),
                (
                    "breadth",
                    models.CharField(
                        choices=[
                            ("cross_product", "Across products"),
                            ("cross_repository", "Across repositories"),
                            ("watch", "One repository"),
                        ],
                        max_length=16,
                    ),
                ),
                ("covered_by", models.TextField(blank=True)),
                ("times", models.IntegerField(verbose_name="times seen")),
                ("projects", models.IntegerField(verbose_name="repositories")),
                ("products", models.IntegerField()),
                ("preventability", models.PositiveSmallIntegerField()),
                ("score", models.IntegerField()),
                ("rank", models.IntegerField()),
                ("runs_seen", models.IntegerField(default=1)),
                (
                    "action_kind",
                    models.CharField(
                        choices=[
                            ("hook", "Hook"),
                            ("rule", "Rule"),
                            ("skill_edit", "Skill edit"),
                            ("checklist_item", "Checklist item"),
                        ],
                        max_length=16,
                    ),
                ),
                ("action", models.TextField()),
                ("draft", models.JSONField(blank=True, default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[("proposed", "Proposed"), ("accepted", "Accepted"), ("dismissed", "Dismissed")],
                        default="proposed",
                        max_length=16,
                    ),
                ),
                ("decided_by", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "issue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="patterns",
                        to="tracker.issue",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="patterns",
                        to="tracker.skill",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="patterns",
                        to="audit.patternrun",
                        verbose_name="last found in",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PatternEvidence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "correction",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pattern_evidence",
                        to="tracker.correction",
                    ),
                ),
                (
                    "learning",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pattern_evidence",
                        to="audit.learning",
                    ),
                ),
                (
                    "pattern",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="evidence", to="audit.pattern"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "pattern evidence",
            },
        ),
        migrations.CreateModel(
            name="ScoredRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("conversation_key", models.CharField(blank=True, db_index=True, max_length=40)),
                ("transcript", models.TextField(blank=True)),
                ("ran_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("scored_by", models.CharField(max_length=200)),
                ("trigger", models.PositiveSmallIntegerField()),
                ("step_coverage", models.PositiveSmallIntegerField()),
                ("reference_accuracy", models.PositiveSmallIntegerField()),
                ("execution_quality", models.PositiveSmallIntegerField()),
                ("output_match", models.PositiveSmallIntegerField()),
                ("total", models.PositiveSmallIntegerField()),
                ("evidence", models.JSONField(blank=True, default=dict)),
                ("fix_applied", models.BooleanField(default=False)),
                ("fix_target", models.TextField(blank=True)),
                ("fix_lesson", models.TextField(blank=True)),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[("MOVED", "MOVED"), ("FLAT", "FLAT"), ("REGRESSED", "REGRESSED")],
                        max_length=16,
                    ),
                ),
                ("delta", models.SmallIntegerField(blank=True, null=True)),
                (
                    "judged_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="judged_runs",
                        to="audit.scoredrun",
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="scored_runs", to="tracker.skill"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["skill", "ran_at"], name="idx_scored_runs_skill_time")],
            },
        ),
    ]
