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
            name="ScoredRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40, unique=True)),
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
                    "conversation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scored_runs",
                        to="tracker.conversation",
                    ),
                ),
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
