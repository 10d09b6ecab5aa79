from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0012_counters"),
        ("rolls", "0018_saves_against_spells"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="wound",
            index=models.Index(fields=["character", "position"], name="wounds_in_order"),
        ),
    ]
