"""A browser's own number field drops the letters that are typed into it, so no page has one."""

import pytest
from bs4 import BeautifulSoup
from django import forms

from campaigns.templatetags.number_fields import number_input
from tests.pages import soup


@pytest.mark.parametrize("form", ["new_npc", "new_weapon", "start_fight", "refill", "new_challenge"])
def test_numbers_are_typed_as_text(group, form):
    page = soup(group.gm.get(form, group.mira) if form == "new_weapon" else group.gm.get(form))
    assert page.select("input[role=spinbutton][type=text]")
    assert page.select("input[type=number]") == []


def test_a_refused_number_keeps_its_text_and_points_to_its_error():
    class Bonus(forms.Form):
        bonus = forms.IntegerField(min_value=0, max_value=9)

    field = BeautifulSoup(number_input(Bonus({"bonus": '2d6"><b>'})["bonus"]), "html.parser").input
    assert (field["id"], field["name"], field["value"]) == ("id_bonus", "bonus", '2d6"><b>')
    assert (field["aria-valuemin"], field["aria-valuemax"]) == ("0", "9")
    assert (field["aria-invalid"], field["aria-describedby"]) == ("true", "id_bonus_error")
    assert field.has_attr("required")
