"""A browser's own number field drops the letters that are typed into it, so no page has one."""

import pytest

from tests.pages import soup


@pytest.mark.parametrize("form", ["new_npc", "new_weapon", "start_fight", "refill", "new_challenge"])
def test_numbers_are_typed_as_text(group, form):
    page = soup(group.gm.get(form, group.mira) if form == "new_weapon" else group.gm.get(form))
    assert page.select("input[role=spinbutton][type=text]")
    assert page.select("input[type=number]") == []
