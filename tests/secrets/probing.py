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
    """Everything that the product stores."""
    models = (
        model
        for app in ("campaigns", "rolls")
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
    )
    return {model.__name__: list(model._base_manager.order_by("pk").values()) for model in models}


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
