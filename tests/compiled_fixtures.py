import pytest
from django.db import connections
from django.db.models import Model

from campaigns.compiled import compiled


@pytest.fixture(autouse=True)
def compiled_queries_are_compared(monkeypatch):
    """Check every call of a compiled query against its queryset, unseen by tests that count queries."""
    call = compiled.__call__

    def compared(self, *arguments, **named):
        rows = call(self, *arguments, **named)
        with monkeypatch.context() as unseen:
            unseen.setattr(connections["default"], "force_debug_cursor", False)
            unseen.setattr(connections["default"], "execute_wrappers", [])
            assert contents(rows) == contents(list(self.build(*arguments))), self.build
        return rows

    monkeypatch.setattr(compiled, "__call__", compared)


def contents(rows):
    """Spell out models, with the relations that were loaded, since they compare by their keys alone."""
    return [
        (type(row), vars(row) | {"_state": _relations(row)}) if isinstance(row, Model) else row
        for row in rows
    ]


def _relations(row):
    return {name: contents([other]) for name, other in row._state.fields_cache.items()}
