"""The search index: a table of the log's words, and each database's own text index over it."""

from collections.abc import Collection
from typing import Any

from django.db import connection, models, transaction
from django.db.backends.ddl_references import Statement, Table
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from campaigns.models import Campaign

Wanted = list[list[Collection[str]]]
_TABLE, _INDEX = "rolls_passage", "passage_keys"
_FTS5 = (
    f"CREATE VIRTUAL TABLE IF NOT EXISTS {_INDEX} USING fts5"
    f"(keys, content={_TABLE}, content_rowid=id, tokenize=ascii, detail=none, columnsize=0)"
)
_TRIGGERS = {
    "INSERT": f"INSERT INTO {_INDEX} (rowid, keys) VALUES (new.id, new.keys)",
    "DELETE": f"INSERT INTO {_INDEX} ({_INDEX}, rowid, keys) VALUES ('delete', old.id, old.keys)",
}
# With `fastupdate`, every search would read what other campaigns have lately added.
_GIN = f"CREATE INDEX {_INDEX} ON %(table)s USING gin (keys) WITH (fastupdate = off)"


class KeysField(models.TextField):
    """Keys of lower-case letters and digits, with spaces between them."""

    def db_type(self, connection: Any) -> str:
        return "tsvector" if connection.vendor == "postgresql" else "text"


class TextIndex(models.Index):
    """FTS5 on SQLite, and GIN on PostgreSQL, which needs no extension for it."""

    def create_sql(self, model: Any, schema_editor: Any, using: str = "", **kwargs: Any) -> Statement:
        if schema_editor.connection.vendor == "postgresql":
            return Statement(_GIN, table=Table(model._meta.db_table, schema_editor.quote_name))
        # A migration that rebuilds the table loses its triggers, and then asks for its indexes again.
        schema_editor.deferred_sql += [
            f"CREATE TRIGGER IF NOT EXISTS {_INDEX}_{event} AFTER {event} ON {_TABLE} BEGIN {action}; END"
            for event, action in _TRIGGERS.items()
        ]
        return Statement(_FTS5)


class Passage(models.Model):
    """The words of those entries in a stretch of the log that have the same readers.

    It can be written again, so a migration may simply delete it. It is replaced, and never updated.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="+")
    stretch = models.PositiveIntegerField()
    # It covers its stretch up to the entry of this number.
    through = models.PositiveBigIntegerField()
    readers = models.CharField(max_length=16)
    # Each different wording is one line. The same line of `numbers` lists the entries that have it.
    lines = models.TextField()
    numbers = models.TextField()
    keys = KeysField()

    class Meta:
        verbose_name = "part of the search index"
        verbose_name_plural = "parts of the search index"
        indexes = [
            models.Index(fields=["campaign", "stretch", "through", "readers"], name="passage_places"),
            TextIndex(fields=["keys"], name=_INDEX),
        ]


def look_up(
    passages: QuerySet[Passage], wanted: Wanted, unwanted: Collection[str] = ()
) -> list[tuple[Any, ...]]:
    """List each passage's id, stretch and `through`, and whether the text index has it as a match.

    A match has, for each item of `wanted`, all the keys of one of that item's collections. It has
    none of the `unwanted`.
    """
    if connection.vendor == "sqlite":
        query = " NOT ".join([_query(wanted, "AND", "OR"), *unwanted])
        return _listed(passages, f"rowid FROM {_INDEX} WHERE {_INDEX} MATCH %s", query)
    query = " & !".join([_query(wanted, "&", "|"), *unwanted])
    with transaction.atomic(), connection.cursor() as cursor:
        # The keys are stored out of line, so the planner takes reading every campaign's for cheap.
        cursor.execute("SET LOCAL enable_seqscan = off")
        found = _listed(passages, f"id FROM {_TABLE} WHERE keys @@ %s::tsquery", query)
        # Inside another transaction, the setting would otherwise outlast this one.
        transaction.set_rollback(True)
    return found


def _listed(passages: QuerySet[Passage], matches: str, query: str) -> list[tuple[Any, ...]]:
    is_match = RawSQL(f"id IN (SELECT {matches})", [query])
    return list(passages.values_list("pk", "stretch", "through", is_match))


def _query(wanted: Wanted, both: str, either: str) -> str:
    def joined(operator: str, parts: Collection[str]) -> str:
        return "(" + f" {operator} ".join(parts) + ")"

    return joined(both, [joined(either, [joined(both, keys) for keys in item]) for item in wanted])
