"""A blank form shows today's choices, and nothing of another member's or an earlier form."""

from campaigns.skills.catalog import catalog_changed
from tests.moves import text
from tests.pages import soup


def test_a_form_that_is_opened_again_has_a_new_key(group):
    first, second = (group.gm.get("new_call", "check") for _ in range(2))
    assert text(first) == text(second)
    assert len({soup(each).select_one("[name=key]")["value"] for each in (first, second)}) == 2


def test_it_follows_a_new_name(group):
    group.gm.get("new_call", "check")
    group.campaign.characters.filter(name="Guard").update(name="Sentry")
    group.campaign.skills.filter(name="Climb").update(name="Scramble")
    catalog_changed(group.campaign)
    assert {"Sentry", "Scramble"} <= set(text(group.gm.get("new_call", "check")).split())


def test_a_player_never_gets_the_gms_fields(group):
    forms = [person.get("roll", group.mira, group.skills["Climb"]) for person in (group.gm, group.ana)]
    assert [bool(soup(form).select("[name=hidden_target]")) for form in forms] == [True, False]
