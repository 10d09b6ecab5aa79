import pytest

from campaigns.models import new_id
from rolls.models import Entry
from tests.moves import call, faces, fresh, log, play, refused, result, roll, tap
from tests.pages import soup


@pytest.fixture
def allowed(group):
    group.campaign.real_dice = True
    group.campaign.save()


def by_hand(*shown):
    return {"hand": "on", **{f"face-{place}": face for place, face in enumerate(shown, 1)}}


def asked_for(response):
    return [legend.text.split()[-1] for legend in soup(response).select("legend")]


def test_the_pad_asks_for_exactly_the_dice_needed_and_carries_the_form(group, allowed):
    key, climb = new_id(), group.skills["Climb"]
    pad = tap(group.ana, "roll", group.mira, climb, key=key, advantage=1, hero="on", hand="on")
    assert asked_for(pad) == ["d8", "d8", "d8", "d10"]
    assert (Entry.objects.count(), fresh(group.mira).hero_points) == (0, 2)
    carried = {field["name"]: field["value"] for field in soup(pad).select("[type=hidden]")}
    entry = play(group.ana, "roll", group.mira, climb, **carried | by_hand(1, 7, 8, 10))
    assert (faces(entry), entry.faces, entry.key) == ([1, 7, 8, 10], "h8:1 h8:7 h8:8 h10:10", key)
    assert "Entered by hand" in log(group.ben)


@pytest.mark.parametrize(
    ("face", "reason"), [(9, "A d8 has no face 9."), ("x", "Each die needs a whole number.")]
)
def test_an_impossible_face_rolls_and_spends_nothing(group, allowed, face, reason):
    assert (
        refused(group.ana, "roll", group.mira, group.skills["Climb"], hero="on", **by_hand(face, 1, 1))
        == reason
    )
    assert fresh(group.mira).hero_points == 2


def test_real_dice_need_the_gms_leave(group):
    assert "not allowed" in refused(group.ana, "roll", group.mira, group.skills["Climb"], **by_hand(8, 8))


def test_the_server_rolls_what_its_roller_may_not_see(group, allowed, dice):
    dice(2, 3)
    assert faces(roll(group, group.ana, group.mira, "Spot", audience="gm", **by_hand(8, 8))) == [2, 3]


def test_every_kind_of_roll_has_a_pad(group, allowed):
    weapon = group.mira.weapons.create(name="Sling", formula="2d4")
    lock = call(group, "Pick Locks", mode="obstacle", target=30)
    tried = play(group.ana, "answer", lock, group.mira, **by_hand(2, 2))
    play(group.gm, "start_fight")
    pads = [
        tap(group.ana, "answer", lock, group.mira, hand="on", hero="on"),
        tap(group.ana, "late_hero", tried, hand="on"),
        tap(group.gm, "correct", tried, hand="on", target=30, advantage=1),
        tap(group.ana, "declare", group.mira, hand="on", actions=2),
        tap(group.ana, "damage", group.mira, weapon, hand="on"),
        tap(group.ana, "roll_strength", call(group, mode="strength", target=3), group.mira, hand="on"),
        tap(group.ana, "free_roll", hand="on", formula="d%+d6"),
    ]
    assert list(map(asked_for, pads)) == [
        ["d10"],
        ["d10"],
        ["d8"],
        ["d10", "d10"],
        ["d4", "d4"],
        ["d8", "d8"],
        ["d100", "d6"],
    ]


def test_the_pad_names_the_roll_and_the_hero_die(group, allowed):
    def named(response):
        return [each.text for each in soup(response).select("h2, legend")]

    pad = tap(group.ana, "roll", group.mira, group.skills["Climb"], hero="on", hand="on")
    assert named(pad) == ["Your dice: Mira’s Climb", "Die 1: d8", "Die 2: d8", "Hero die: d10"]
    entry = roll(group, group.ana, group.mira, "Climb", **by_hand(3, 4))
    assert named(tap(group.ana, "late_hero", entry, hand="on")) == [
        "Your dice: Mira’s Climb",
        "Hero die: d10",
    ]
    play(group.ana, "late_hero", entry, **by_hand(9))
    assert named(tap(group.gm, "correct", entry, hand="on", advantage=1))[1:] == ["Die 1: d8"]


def test_exploding_dice_are_asked_for_wave_by_wave(group, allowed):
    sent = {"formula": "2d6!+dF", "hand": "on"}
    for wave in ({"Die 1: d6": 6, "Die 2: d6": 2}, {"Extra die for a top face: d6": 3}, {"Die 4: dF": 1}):
        pad = soup(tap(group.ana, "free_roll", **sent))
        assert [legend.text for legend in pad.select("legend")] == list(wave)
        assert not Entry.objects.exists()
        sent = {field["name"]: field["value"] for field in pad.select("[type=hidden]")}
        sent |= dict(zip((each.input["name"] for each in pad.select("fieldset")), wave.values(), strict=True))
    entry = play(group.ana, "free_roll", **sent)
    assert (entry.faces, result(entry).total) == ("h6:6 h6:2 h6:3 hF:1", 10)
