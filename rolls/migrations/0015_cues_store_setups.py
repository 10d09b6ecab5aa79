"""A cue stores a typed setup in place of the answers of a form."""

from typing import Any

from django.db import migrations

from rolls.prep.upgrading import setup_from_answers


def upgrade_cues(apps: Any, schema_editor: Any) -> None:
    cues = apps.get_model("rolls", "Cue").objects
    for pk, ruleset, what, answers in list(
        cues.values_list("pk", "scene__campaign__ruleset", "what", "setup")
    ):
        cues.filter(pk=pk).update(setup=setup_from_answers(ruleset, what, answers))


class Migration(migrations.Migration):
    dependencies = [("rolls", "0014_search_text")]

    operations = [
        migrations.RenameField("cue", "answers", "setup"),
        migrations.RunPython(upgrade_cues, migrations.RunPython.noop),
    ]
