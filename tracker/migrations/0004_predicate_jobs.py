from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tracker", "0003_watches_and_repeats"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("draft", "Drafting"),
                    ("prove", "Proving"),
                    ("prune", "Pruning"),
                    ("predicate", "Drafting a predicate"),
                    ("read", "Reading conversations"),
                    ("measure", "Drafting predicates"),
                ],
                max_length=16,
            ),
        ),
    ]
