"""Whatever play can make, an export of it comes back."""

from campaigns.models import Character
from campaigns.support.limits import LEVEL_RANGE, MAX_CHARACTERS, SCORE_RANGE
from rolls.models import Part
from tests.moves import call, newest, play, result
from tests.transfer.helpers import exported, rows_of, send_campaign

LONG_NAME = "🐉" * 55


def crowd(group, count, skill="Spot", score=0, level=1):
    scores = {each.pk: score for each in group.attributes.values()}
    sheet = {"campaign": group.campaign, "scores": scores, "levels": {group.skills[skill].pk: level}}
    return Character.objects.bulk_create(Character(name=f"{LONG_NAME} {n}", **sheet) for n in range(count))


def assert_it_comes_back(group):
    copy = send_campaign(group.gm, exported(group.campaign)).campaign
    assert rows_of(copy)["entries"] == rows_of(group.campaign)["entries"]


def test_an_obstacle_tried_ten_thousand_times(group, monkeypatch):
    # Earlier releases had no limit.
    monkeypatch.setattr("rolls.calls.kinds.obstacle.MAX_ROLLS_EACH", 102)
    door = call(group, "Climb", mode="obstacle", target=199, auto_success="False")
    for _ in range(102):
        play(group.ana, "answer", door, group.mira, tries=99)
    assert newest().record["check"]["tries"] == 10_098
    assert_it_comes_back(group)


def test_the_longest_outcome_that_release_1_could_give_a_sneak(group):
    outcome = play(group.gm, "note", text="Placeholder")
    outcome.kind, outcome.text = "contest", "\n".join([", ".join(["x" * 60] * 251)] * 250)
    outcome.save()
    assert_it_comes_back(group)


def test_a_sneak_past_a_crowd_counts_most_of_those_who_notice(d20_group):
    group = d20_group
    watch = {
        "observer_skill": group.skills["Spot"].pk,
        "observers": [n.pk for n in crowd(group, 30, level=50)],
    }
    sneak = call(group, "Sneak", group.mira, mode="sneak", **watch)
    for _ in range(2):
        play(group.gm, "roll_rest", sneak)
    assert play(group.gm, "reveal_call", sneak).text.endswith(" and 19 others.")


def test_the_combined_strength_of_a_full_cast(group):
    heave = call(group, mode="strength", target=5)
    giants = crowd(group, MAX_CHARACTERS - 3, score=SCORE_RANGE[1])
    Part.objects.bulk_create(Part(call=heave, character=each) for each in giants)
    play(group.gm, "roll_strength", heave, giants[0])
    assert_it_comes_back(group)


def test_a_roll_that_a_full_cast_helped_with(d20_group):
    group = d20_group
    search = call(group, "Spot", group.mira, target=5)
    masters = crowd(group, MAX_CHARACTERS - 3, score=SCORE_RANGE[1], level=LEVEL_RANGE[1])
    Part.objects.bulk_create(Part(call=search, character=each, role="helper") for each in masters)
    assert result(play(group.ana, "answer", search, group.mira)).level > 19_000
    assert_it_comes_back(group)
