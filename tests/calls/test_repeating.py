"""Repeat sends all that the first call said."""

import pytest
from django.forms import model_to_dict

from rolls.models import Call, Part
from tests.moves import board, call, play
from tests.prep.making import scene
from tests.transfer.helpers import exported, send_campaign


def terms_of(made):
    return (
        model_to_dict(made, exclude=["id", "created", "digest", "threshold", "closed", "pending"]),
        list(made.alternatives.values_list("skill", "target", "position")),
        list(made.parts.values_list("character", "role", "count")),
    )


@pytest.mark.parametrize("mode", ["check", "group", "contest", "sneak", "obstacle", "strength"])
def test_a_repeat_has_every_term_of_the_first(group, mode):
    play(group.gm, "scene_cast", scene(group, on=True), **{f"count-{group.guard.pk}": 2})
    first = call(
        group,
        "Spot",
        *(group.mira, group.tam if mode == "sneak" else group.guard),
        mode=mode,
        audience="private" if mode in ("check", "group") else "everyone",
        target=13,
        hidden_target="on",
        reason="The door",
        flat=2,
        with_attribute=group.attributes["Agility"].pk,
        or_skill_1=group.skills["Climb"].pk,
        or_target_1=9,
        helper_limit=2,
        one_try="on",
        try_length=5,
        observers=group.guard.pk,
        observer_skill=group.skills["Spot"].pk,
    )
    play(group.gm, "cancel_call", first)
    play(group.gm, "repeat_call", first)
    assert terms_of(Call.objects.get(pending=True)) == terms_of(first)


def test_a_split_task_is_listed_once_and_repeated_with_all_of_its_things(group):
    call(group, "Spot", mode="split", target=9, audience="secret")
    first = call(group, "Spot", mode="split", target=9, audience="secret", things=3)
    assert (board(group.gm).count("Repeat"), board(group.gm).count("3 things")) == (2, 1)
    play(group.gm, "repeat_call", first)
    assert list(Call.objects.values_list("place", "places", "secret")[:3]) == [
        (n, 3, True) for n in (1, 2, 3)
    ]
    assert Call.objects.count() == 7


def asked_again(group, first):
    play(group.gm, "cancel_call", first)
    play(group.gm, "repeat_call", first)
    return sorted(Call.objects.get(pending=True).parts.values_list("character__name", flat=True))


def wren_joins(group):
    return group.add_character("Wren", [0] * len(group.attributes), {}, player=group.ana.member)


@pytest.mark.parametrize("mode", ["check", "group", "split", "obstacle", "strength"])
def test_a_call_for_the_whole_party_is_repeated_for_todays_party(group, mode):
    first = call(group, "Spot", mode=mode, target=9)
    wren_joins(group)
    play(group.gm, "away", group.tam)
    assert asked_again(group, first) == ["Mira", "Wren"]


def test_a_repeat_asks_one_who_has_come_back(group):
    play(group.gm, "away", group.tam)
    first = call(group, "Spot")
    play(group.gm, "away", group.tam, here="on")
    assert asked_again(group, first) == ["Mira", "Tam"]


@pytest.mark.parametrize(("mode", "names"), [("check", ["Mira"]), ("contest", ["Mira", "Tam"])])
def test_a_call_by_name_is_not_repeated_for_a_newcomer(group, mode, names):
    first = call(group, "Spot", *(getattr(group, name.lower()) for name in names), mode=mode)
    wren_joins(group)
    assert asked_again(group, first) == names


@pytest.mark.parametrize("mode", ["check", "group", "contest", "sneak"])
def test_a_repeat_asks_one_whom_the_call_ended_without(group, mode):
    who = (group.mira, group.tam, group.guard) if mode == "contest" else ()
    sides = {"observers": group.guard.pk, "observer_skill": group.skills["Spot"].pk}
    first = call(group, "Spot", *who, mode=mode, target=9, **sides)
    play(group.gm, "mark_down", group.tam)
    play(group.ana, "answer", first, group.mira)
    if mode in ("contest", "sneak"):
        play(group.gm, "reveal_call", first)
    play(group.gm, "mark_down", group.tam, up="on")
    assert "Tam" in asked_again(group, first)
    send_campaign(group.gm, exported(group.campaign))
    assert Part.objects.filter(role="excused").count() == 2


@pytest.mark.parametrize("audience", ["private", "gm"])
def test_a_private_call_is_repeated_for_nobody_new(group, audience):
    wren = wren_joins(group)
    play(group.gm, "away", wren)
    first = call(group, "Spot", group.mira, group.tam, audience=audience)
    play(group.gm, "away", wren, here="on")
    assert asked_again(group, first) == ["Mira", "Tam"]


def test_the_row_says_whom_a_repeat_asks_if_the_party_has_changed(group):
    call(group, "Spot", audience="secret")
    assert "Repeat asks" not in board(group.gm)
    wren_joins(group)
    assert "Repeat asks Mira, Tam and Wren" in board(group.gm)
