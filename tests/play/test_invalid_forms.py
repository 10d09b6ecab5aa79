"""A form that comes back with errors can be long, so it is drawn once the campaign is let go."""

import pytest
from django.db import connection
from django.test.signals import template_rendered

from tests.moves import tap

FORMS = {
    "a call": lambda group: tap(group.gm, "new_call", "check", target="x"),
    "a challenge": lambda group: tap(group.gm, "new_challenge"),
    "a check": lambda group: tap(group.ana, "roll", group.mira, group.skills["Climb"], target="x"),
    "a sheet": lambda group: tap(group.gm, "sheet", group.mira, name=""),
}


@pytest.mark.parametrize("form", FORMS)
def test_no_template_is_drawn_inside_the_transaction(group, form):
    depths = set()

    def note(template, **_):
        # Django words a list of errors with a template of its own.
        if "/errors/" not in (template.name or ""):
            depths.add(len(connection.atomic_blocks))

    template_rendered.connect(note)
    try:
        assert FORMS[form](group).status_code == 422
    finally:
        template_rendered.disconnect(note)
    assert depths == {len(connection.atomic_blocks)}
