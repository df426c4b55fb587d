import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0001_initial"),
        ("tracker", "0003_watches_and_repeats"),
    ]

    operations = [
        migrations.AddField(
            model_name="scoredrun",
            name="earlier",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="ImportedRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(max_length=40)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("line", models.IntegerField()),
                ("marks", models.TextField()),
                ("exported", models.TextField(blank=True)),
                (
                    "issue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imported_rows", to="tracker.issue"
                    ),
                ),
            ],
        ),
    ]
