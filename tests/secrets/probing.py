"""Trying a request without keeping what it did."""

from contextlib import contextmanager
from copy import deepcopy

from django.apps import apps
from django.db import connection, transaction

from campaigns.support import throttle


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def rows():
    """Return everything that the product stores, by model. Raw SQL is ten times as quick as querysets."""
    models = (
        model
        for app in ("campaigns", "rolls")
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
    )
    with connection.cursor() as cursor:
        return {model.__name__: _rows_of(model._meta, cursor) for model in models}


def _rows_of(meta, cursor):
    cursor.execute(f"SELECT * FROM {meta.db_table} ORDER BY {meta.pk.column}")
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]


def body(response):
    return b"".join(response) if response.streaming else response.content


def probe(client, method, url, data=None, **options):
    """The response, with its `body` and whether it `changed` a row. Rows and cookies are then put back."""
    cookies, writes = deepcopy(client.cookies), []

    def note_writes(execute, sql, *details):
        writes.append(sql.startswith(("INSERT", "UPDATE", "DELETE")))
        return execute(sql, *details)

    throttle.forget()
    with undone(), connection.execute_wrapper(note_writes):
        response = getattr(client, method.lower())(url, data or {}, **options)
        response.body = body(response)
        after = rows() if any(writes) else None
    client.cookies = cookies
    response.changed = after is not None and after != rows()
    return response
