"""The two original tables. Where the files in ddl/, or their like, have made them already, they are adopted."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tracker.models.fields
from tracker.storage.adoption import CreateOrAdoptModel


class Migration(migrations.Migration):
    initial = True

    operations = [
        CreateOrAdoptModel(
            name="Skill",
            fields=[
                (
                    "skill_name",
                    models.CharField(max_length=255, primary_key=True, serialize=False, verbose_name="name"),
                ),
                ("what_it_does", models.TextField(blank=True, null=True)),
                (
                    "stage",
                    models.CharField(
                        blank=True, choices=[("planned", "Planned"), ("live", "Live")], max_length=16, null=True
                    ),
                ),
                ("open_issues", models.IntegerField(db_default=0, default=0)),
                ("last_updated", models.DateField(blank=True, null=True)),
            ],
            options={
                "db_table": "skills",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("stage__in", ["planned", "live"])), name="ck_skills_stage"
                    )
                ],
            },
        ),
        CreateOrAdoptModel(
            name="Issue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "skill",
                    models.ForeignKey(
                        db_column="skill_name",
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="issues",
                        to="tracker.skill",
                    ),
                ),
                ("title", models.TextField()),
                ("what_to_change", models.TextField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("closed", "Closed")],
                        db_default="open",
                        default="open",
                        max_length=16,
                    ),
                ),
                (
                    "date_filed",
                    models.DateField(db_default=tracker.models.fields.Today(), default=django.utils.timezone.localdate),
                ),
            ],
            options={
                "db_table": "issues",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("status__in", ["open", "closed"])), name="ck_issues_status"
                    )
                ],
                "indexes": [models.Index(fields=["skill", "status"], name="idx_issues_skill_status")],
            },
        ),
    ]
