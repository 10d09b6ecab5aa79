from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.db.models.signals import post_init
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.seats.member_services import seat_link
from campaigns.sheets.services import delete_character
from campaigns.support import deletion
from campaigns.support.refusal import Refusal
from rolls.models import Entry
from tests.campaigns.pages import errors, fresh, text


def play(group):
    """A little of everything that hangs on a campaign. Returns Mira's roll."""
    campaign, climb = group.campaign, group.skills["Climb"]
    group.mira.weapons.create(name="Grapnel", skill=climb)
    challenge = campaign.challenges.create(name="The cliff")
    challenge.characters.add(group.mira)
    for skill in (climb, group.skills["Sneak"]):
        challenge.approaches.create(skill=skill, target=11)
    call = campaign.calls.create(skill=climb, challenge=challenge)
    call.parts.create(character=group.mira)
    links = {"character": group.mira, "skill": climb, "call": call, "seat": group.ana.member}
    roll = campaign.entries.create(number=1, kind="note", who="Mira", what="Climb", **links)
    campaign.entries.create(number=2, kind="fix", redraws=roll)
    group.gm.post("seat_link", group.ana.member)
    return roll


def census():
    models = apps.get_models(include_auto_created=True)
    ours = [model for model in models if model._meta.app_label in ("campaigns", "rolls")]
    return {model: model.objects.count() for model in ours if model.__name__ not in ("User", "LostSeat")}


def test_deleting_a_character_asks_first_and_keeps_their_cards(group):
    roll = play(group)
    assert "the character's sheet 1 weapon Their rolls" in text(group.gm.get("delete_character", group.mira))
    group.gm.post("delete_character", fresh(group.mira))
    assert not group.ana.member.characters.exists()
    assert (fresh(roll).who, fresh(roll).character) == ("Mira", None)


def test_deleting_a_skill_asks_first_and_keeps_its_cards(group):
    roll, climb = play(group), group.skills["Climb"]
    assert "1 call" in text(group.gm.get("delete_skill", climb))
    group.gm.post("delete_skill", fresh(climb))
    assert climb.pk not in fresh(group.mira).levels
    assert group.mira.weapons.get().skill is None
    assert (fresh(roll).what, fresh(roll).skill) == ("Climb", None)


def long_past(group, monkeypatch):
    """Give Mira and Climb seven entries and calls, where a short write takes two. Returns a list of turns."""
    campaign, links = group.campaign, {"character": group.mira, "skill": group.skills["Climb"]}
    for number in range(1, 8):
        call = campaign.calls.create(skill=links["skill"], closed=True, pending=False)
        call.parts.create(character=group.mira)
        campaign.entries.create(number=number, kind="note", call=call, **links)
    short_write, turns = deletion.short_write, []

    def watched(campaign):
        connection.check_constraints()
        turns.append(len(connection.atomic_blocks))
        return short_write(campaign)

    monkeypatch.setattr(deletion, "_BATCH", 2)
    monkeypatch.setattr(deletion, "short_write", watched)
    return turns


@pytest.mark.parametrize("kind", ["character", "skill"])
def test_a_long_past_is_let_go_in_turns_between_which_nothing_is_held(group, monkeypatch, kind):
    turns, row = long_past(group, monkeypatch), group.mira if kind == "character" else group.skills["Climb"]
    assert group.gm.post(f"delete_{kind}", row).status_code == 302
    assert turns == [len(connection.atomic_blocks)] * 6
    assert not type(row).objects.filter(pk=row.pk).exists()
    assert Entry.objects.filter(kind="note", **{kind: None}).count() == 7


def luck_with_calls(group, calls, answers):
    luck = group.campaign.attributes.create(name="Luck")
    for each in range(calls):
        call = group.campaign.calls.create(attribute=luck, closed=True, pending=False)
        for number in range(answers):
            group.campaign.entries.create(number=100 + each * answers + number, kind="note", call=call)
    return luck


@pytest.mark.parametrize(("calls", "answers", "left"), [(9, 1, [9, 5]), (4, 3, [4, 3, 2]), (2, 5, [2, 1])])
def test_an_attributes_calls_go_in_turns_that_count_their_answers(group, monkeypatch, calls, answers, left):
    luck, depth, turns = luck_with_calls(group, calls, answers), len(connection.atomic_blocks), []
    short_write = deletion.short_write

    def watched(campaign):
        assert len(connection.atomic_blocks) == depth
        turns.append(campaign.calls.count())
        return short_write(campaign)

    monkeypatch.setattr(deletion, "_BATCH", 4)
    monkeypatch.setattr(deletion, "short_write", watched)
    assert group.gm.post("delete_attribute", luck).status_code == 302
    assert turns == left
    assert not group.campaign.attributes.filter(name="Luck").exists()
    assert Entry.objects.filter(kind="note", call=None).count() == calls * answers


def test_an_attribute_that_must_stay_keeps_all_of_its_calls(group, monkeypatch):
    luck = luck_with_calls(group, 5, 1)
    group.campaign.skills.update(secondary=luck)
    monkeypatch.setattr(deletion, "_BATCH", 2)
    assert group.gm.post("delete_attribute", luck).status_code == 422
    assert (group.campaign.calls.count(), group.campaign.skills.count()) == (5, 7)


def test_skills_that_take_an_attribute_up_while_it_is_deleted_stay(group, monkeypatch):
    luck, short_write = luck_with_calls(group, 5, 1), deletion.short_write

    def meanwhile(campaign):
        campaign.skills.update(secondary=luck)
        return short_write(campaign)

    monkeypatch.setattr(deletion, "_BATCH", 2)
    monkeypatch.setattr(deletion, "short_write", meanwhile)
    assert "first give these skills another attribute" in text(group.gm.post("delete_attribute", luck))
    assert group.campaign.skills.filter(secondary=luck).count() == 7


def test_the_weapons_of_a_skill_with_a_long_past_remember_it(group, monkeypatch):
    long_past(group, monkeypatch)
    for number in range(5):
        group.mira.weapons.create(name=f"Hook {number}", skill=group.skills["Climb"])
    group.gm.post("delete_skill", group.skills["Climb"])
    assert list(group.mira.weapons.values_list("skill", "lost_skill")) == [(None, "Climb")] * 5


def test_a_skill_that_must_stay_keeps_all_of_its_past(group, monkeypatch):
    turns, climb = long_past(group, monkeypatch), group.skills["Climb"]
    group.campaign.challenges.create(name="The cliff", state="pending").approaches.create(
        skill=climb, target=11
    )
    assert group.gm.post("delete_skill", climb).status_code == 422
    assert (turns, fresh(climb).retired, Entry.objects.filter(skill=climb).count()) == ([], False, 7)


def test_a_gm_who_has_just_been_demoted_deletes_nothing(group):
    group.campaign.members.filter(pk=group.gm.member.pk).update(is_gm=False)
    with pytest.raises(Refusal, match="no longer a GM"):
        delete_character(by=group.gm.member, character=group.guard)


def test_deleting_a_campaign_asks_for_its_name(group):
    play(group)
    page = text(group.gm.get("delete_campaign"))
    assert "3 characters" in page and "7 skills" in page and "3 members" in page
    assert list(errors(group.gm.post("delete_campaign", name="Another"))) == ["name"]
    assert Campaign.objects.exists()


def test_deleting_a_campaign_takes_all_of_it_and_no_more_without_loading_its_log(other, request, heard):
    play(other)
    before = census()
    group = request.getfixturevalue("group")
    play(group)
    loaded = []

    def note(instance, **_):
        loaded.append(instance)

    post_init.connect(note, Entry)
    response = group.gm.post("delete_campaign", name="the sunken road")
    post_init.disconnect(note, Entry)
    assert response.url == "/"
    connection.check_constraints()
    assert census() == before
    assert loaded == []
    assert heard.access == [group.campaign.pk]


def test_a_campaign_goes_in_turns_that_each_leave_a_sound_database(group, monkeypatch):
    play(group)
    monkeypatch.setattr(deletion, "_BATCH", 1)
    short_write, left = deletion.short_write, []

    def watched(campaign):
        connection.check_constraints()
        left.append(Entry.objects.count())
        return short_write(campaign)

    monkeypatch.setattr(deletion, "short_write", watched)
    group.gm.post("delete_campaign", name="the sunken road")
    assert left == [2, 1, 0, 0]
    assert not Campaign.objects.exists()


def test_a_deletion_cut_short_leaves_no_way_in_and_ends_with_the_next(group, other, monkeypatch):
    play(group)
    last_week = group.campaign.created - timedelta(days=7)
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token="tv", created=last_week)
    doors = [
        reverse("join", args=[group.campaign.invite_token]),
        reverse("screen", args=["tv"]),
        seat_link(by=group.gm.member, member=group.ben.member),
    ]
    with monkeypatch.context() as broken, pytest.raises(TypeError):
        broken.setattr(deletion, "short_write", None)
        group.gm.post("delete_campaign", name="the sunken road")
    assert Entry.objects.exists()
    assert [Client().get(door).status_code for door in doors] == [404] * 3
    assert [person.get("table").status_code for person in (group.gm, group.ana)] == [404] * 2
    other.gm.post("delete_campaign", name="the sunken road")
    assert not any(census().values())
