"""Stores a wound's sort and amount in place of one column for each sort."""

from typing import Any

from django.db import migrations, models

SORTS = ("damage", "healing", "temporary", "rest", "full", "save", "up", "down", "dead")
SHARES = ("none", "half", "all", "double")


def sort_wounds(apps: Any, schema_editor: Any) -> None:
    """A mark keeps its amount of 0, since marking up used to give no health."""
    wounds = apps.get_model("rolls", "Wound").objects
    wounds.filter(mark="", healing__gt=0).update(sort="healing", amount=models.F("healing"))
    wounds.exclude(mark="").update(sort=models.F("mark"))


class Migration(migrations.Migration):
    dependencies = [("rolls", "0016_sentences_become_fields")]

    operations = [
        migrations.RenameField("wound", "damage", "amount"),
        migrations.AddField(
            "wound",
            "sort",
            models.CharField(choices=[(each, each) for each in SORTS], default="damage", max_length=9),
        ),
        migrations.AddField(
            "wound",
            "share",
            models.CharField(choices=[(each, each) for each in SHARES], default="all", max_length=6),
        ),
        migrations.AddField("wound", "position", models.PositiveIntegerField(default=0)),
        migrations.AddField("wound", "dying", models.BooleanField(default=False)),
        migrations.RunPython(sort_wounds, migrations.RunPython.noop),
        migrations.RemoveField("wound", "healing"),
        migrations.RemoveField("wound", "mark"),
        migrations.AddConstraint(
            "wound", models.UniqueConstraint(fields=("entry", "character"), name="lands_once")
        ),
    ]
