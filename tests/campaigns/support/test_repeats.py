"""Forms that make something, sent again after a lost reply or a reload."""

import pytest
from django.urls import reverse

from campaigns.models import Attribute, Campaign, Character, Skill, Weapon, new_id
from campaigns.skills.catalog import catalog_of
from tests.campaigns.pages import errors, filled, fresh, text
from tests.pages import soup
from tests.transfer.helpers import exported, upload

MAKERS = ["campaign", "character", "npc", "weapon", "skill", "attribute"]


def opened(group, what):
    """The form's address, what it sends when filled in, and the rows of the kind that it makes."""
    gm, agility = group.gm, group.attributes["Agility"].pk
    url, model, typed = {
        "campaign": (reverse("new_campaign"), Campaign, {}),
        "character": (gm.url("new_character"), Character, {f"score-{agility}": 2}),
        "npc": (gm.url("new_npc"), Character, {}),
        "weapon": (gm.url("new_weapon", group.mira), Weapon, {}),
        "skill": (gm.url("new_skill"), Skill, {"primary_id": agility, "group": "BLADES"}),
        "attribute": (gm.url("attributes"), Attribute, {}),
    }[what]
    return url, filled(gm.client.get(url), "[hx-post]") | typed | {"name": "Made"}, model.objects


@pytest.mark.parametrize("what", MAKERS)
def test_a_repeat_makes_nothing_and_ends_as_the_first_try_did(group, what):
    url, form, rows = opened(group, what)
    first, second = (group.gm.client.post(url, form) for _ in range(2))
    assert rows.filter(name="Made").count() == 1
    assert (second.status_code, second.get("Location")) == (first.status_code, first.get("Location"))


@pytest.mark.parametrize("what", MAKERS)
def test_a_repeat_under_another_name_tells_of_the_first_and_can_make_a_second(group, what):
    url, form, rows = opened(group, what)
    group.gm.client.post(url, form)
    page = group.gm.client.post(url, form | {"name": "Made too"})
    assert "Your first try went through: Made is saved" in errors(page)["__all__"][0]
    assert rows.filter(name__startswith="Made").count() == 1
    group.gm.client.post(soup(page).select_one("[hx-post]")["hx-post"], filled(page, "[hx-post]"))
    assert {row.name for row in rows.filter(name__startswith="Made")} == {"Made", "Made too"}


@pytest.mark.parametrize(
    ("what", "field", "value"),
    [("npc", "hero_points", 3), ("weapon", "formula", "1d12"), ("skill", "use", "attack")],
)
def test_a_corrected_repeat_goes_on_to_correct_the_first(group, what, field, value):
    url, form, rows = opened(group, what)
    group.gm.client.post(url, form)
    page = group.gm.client.post(url, form | {field: value})
    assert "This is saved as" in errors(page)[field][0]
    group.gm.client.post(soup(page).form["hx-post"], filled(page))
    assert getattr(rows.get(name="Made"), field) == value


@pytest.mark.parametrize("what", MAKERS)
def test_a_key_names_nobody_elses_row(group, other, what):
    their_url, their_form, rows = opened(other, what)
    other.gm.client.post(their_url, their_form | {"name": "Theirs"})
    theirs = rows.get(name="Theirs")
    url, form, rows = opened(group, what)
    for key in (theirs.pk, their_form["key"]):
        assert group.gm.client.post(url, form | {"key": key, "name": f"Made {key}"}).status_code in (200, 302)
    assert rows.filter(name__startswith="Made").count() == 2
    assert fresh(theirs).name == "Theirs"


def test_a_first_character_sent_twice_under_a_lock_leads_to_the_table(group):
    group.mira.delete()
    Campaign.objects.update(sheets_locked=True)
    form = filled(group.ana.get("new_character")) | {"name": "Wren"}
    assert [group.ana.post("new_character", **form).url for _ in range(2)] == [group.ana.url("table")] * 2


@pytest.mark.parametrize("view", ["duplicate_character", "recruit_npc"])
def test_a_button_that_copies_a_character_copies_once(group, view):
    url = group.gm.url(view, group.guard)
    form = filled(group.gm.get("sheet", group.guard), f"[action='{url}']")
    pages = [group.gm.client.post(url, form, follow=True) for _ in range(2)]
    assert Character.objects.filter(name__startswith="Guard").count() == 2
    assert [soup(page).select(".notice-error") for page in pages] == [[], []]


@pytest.mark.parametrize(("label", "place"), [("Move Dexterity up", 1), ("Move Agility down", 2)])
def test_an_attribute_moves_once(group, label, place):
    button = soup(group.gm.get("attributes")).select_one(f"[aria-label='{label}']")
    for _ in range(2):
        group.gm.client.post(button["formaction"], {"past": button.get("value", "")})
    assert list(catalog_of(fresh(group.campaign)).attributes.values())[place].name in label


def test_a_new_group_sent_twice_is_no_error(group):
    form = {"name": "Quiet", "skills": [group.skills["Sneak"].pk]}
    assert [group.gm.post("skill_group", **form).status_code for _ in range(2)] == [302, 302]
    page = group.gm.post("skill_group", **form | {"skills": [group.skills["Spot"].pk]})
    assert errors(page)["name"] == ["There is already a group called Quiet, with Sneak."]


def test_a_repeated_import_that_has_not_finished_is_left_alone(group):
    file, key = exported(group.campaign), new_id()

    def send():
        return group.gm.client.post(reverse("import_campaign"), {"file": upload(file), "key": key})

    first, racing = send(), send()
    steps = iter(first.streaming_content)
    next(steps), next(steps)
    assert "still running" in text(send())
    assert "nothing was imported" in text(racing)
    assert "Imported. You are the GM" in b"".join(steps).decode()
    assert group.gm.user.seats.count() == 2
