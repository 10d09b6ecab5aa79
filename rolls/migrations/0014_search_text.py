"""Replaces the search index with one column of folded text."""

from typing import Any

from django.db import migrations, models

from rolls.models.search_text import search_texts

BATCH = 1000


def fill_search_text(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("rolls", "Entry").objects.order_by("pk")
    rows, last = entries.values_list("pk", "who", "what", "text", "words"), ""
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        ids = [row[0] for row in batch]
        changes = list(zip(search_texts(row[1:] for row in batch), ids, strict=True))
        # `bulk_update` takes several times as long.
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE rolls_entry SET search_text = %s WHERE id = %s", changes)
        last = ids[-1]


class Migration(migrations.Migration):
    dependencies = [("rolls", "0013_former_sessions_and_goals")]

    operations = [
        migrations.DeleteModel(name="Passage"),
        # The FTS5 table that release 1.3.0 made on SQLite.
        migrations.RunSQL("DROP TABLE IF EXISTS passage_keys", migrations.RunSQL.noop),
        migrations.AddField(
            model_name="entry",
            name="search_text",
            field=models.TextField(blank=True, default="", editable=False),
        ),
        migrations.RunPython(fill_search_text, migrations.RunPython.noop),
    ]
