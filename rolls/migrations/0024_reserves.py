from typing import Any

from django.db import migrations

from rolls.party.reserves import update_reserves


def find_reserves(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for campaign in apps.get_model("campaigns", "Campaign").objects.using(database):
        update_reserves(campaign.characters.all(), apps.get_model("rolls", "Entry").objects.using(database))


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0016_absences"),
        ("rolls", "0023_journal"),
    ]

    operations = [migrations.RunPython(find_reserves, migrations.RunPython.noop)]
