from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rolls", "0009_drafts_become_cues"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="edited_by",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
    ]
