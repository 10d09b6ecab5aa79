from bs4 import BeautifulSoup
from django import forms

from campaigns.support.layout import Chips, draw, helper_for


def shown(picked, **attrs):
    form = forms.Form(initial={"foe": picked})
    choices = [("rat", "Rat"), ("bat", "Bat"), ("", "Nobody")]
    form.fields["foe"] = forms.ChoiceField(choices=choices, widget=forms.RadioSelect(attrs))
    page = BeautifulSoup(draw(form, helper_for(Chips("foe"))), "html.parser")
    return [chip.text.strip() for chip in page.select(".chip:not([hidden])")]


def test_the_empty_choice_shows_while_another_is_picked():
    assert shown("rat") == ["Rat", "Bat", "Nobody"]


def test_a_spare_choice_shows_only_while_it_is_picked():
    assert shown("rat", spare={"rat", "bat"}) == ["Rat", "Nobody"]
