import pytest
from django.db import connections
from django.db.models import Model

from campaigns.support.compiled import compiled


@pytest.fixture(autouse=True, scope="module")
def compiled_queries_are_compared():
    """Check compiled queries against their querysets, unseen by tests that count queries.

    Each test file checks a query once for each mix of none, one and many in its result and list arguments.
    """
    call, checked = compiled.__call__, set()

    def compared(self, *arguments, **named):
        rows = call(self, *arguments, **named)
        shape = (self, *(min(len(each), 2) for each in (rows, *arguments) if isinstance(each, list)))
        if shape not in checked:
            checked.add(shape)
            with pytest.MonkeyPatch.context() as unseen:
                unseen.setattr(connections["default"], "force_debug_cursor", False)
                unseen.setattr(connections["default"], "execute_wrappers", [])
                assert contents(rows) == contents(list(self.build(*arguments))), self.build
        return rows

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled, "__call__", compared)
        yield


def contents(rows):
    """Spell out models, with the relations that were loaded, since they compare by their keys alone."""
    return [
        (type(row), vars(row) | {"_state": _relations(row)}) if isinstance(row, Model) else row
        for row in rows
    ]


def _relations(row):
    return {name: contents([other]) for name, other in row._state.fields_cache.items()}
