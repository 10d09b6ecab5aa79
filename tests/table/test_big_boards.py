"""At the stated limits a board draws what is in view, and the rest is a tap away."""

import pytest

from campaigns.models import Character
from campaigns.support.limits import MAX_CHARACTERS, MAX_OWN_CHARACTERS
from rolls.calls.services import MAX_PENDING, MAX_PENDING_CAST
from rolls.challenges.services import MAX_OPEN
from rolls.fights.places import MAX_FIGHTERS
from rolls.play.batches import MOST_AT_ONCE
from tests.moves import board, call, challenge, play, start_fight, text
from tests.pages import soup, words

MOST_BYTES = 250_000


def crowd(group, count, name="Extra", **fields):
    like = {"campaign": group.campaign, "scores": group.mira.scores, "levels": group.mira.levels}
    return Character.objects.bulk_create(
        Character(name=f"{name} {number:03}", **like, **fields) for number in range(count)
    )


def many_skills(group):
    return [group.add_skill(f"Craft {number:02}", "Agility").name for number in range(24)]


def opened(person, label, within="#table"):
    """Tap the button, and return its dialog."""
    buttons = soup(person.get("table")).select(f"{within} button[hx-get]")
    return soup(person.client.get(next(each for each in buttons if label in words(each))["hx-get"]))


def test_a_gms_page_is_small_with_every_call_and_character(group):
    cast = crowd(group, MAX_CHARACTERS - 3, is_npc=True)
    asked = cast[: MAX_PENDING_CAST // MAX_PENDING]
    for _ in range(MAX_PENDING):
        call(group, "Climb", *asked, mode="obstacle", target=11)
    for npc in cast[: MAX_FIGHTERS // MOST_AT_ONCE]:
        start_fight(group, {npc: MOST_AT_ONCE})
    assert len(group.gm.get("table").content) < MOST_BYTES

    assert len(opened(group.gm, "Show all", "#board").select("[hx-post]")) == len(asked)
    assert len(opened(group.gm, "Show all", "#party").select(".cast-name")) == MAX_CHARACTERS - 2
    assert len(opened(group.gm, "Show all", ".fight").select(".order li")) == MAX_FIGHTERS + 2
    for label in ("Helpers", "Someone else tries", "Add foes"):
        assert cast[-1].pk in str(opened(group.gm, label)), label


def test_a_players_page_is_small_with_every_challenge_and_character(group):
    cast, skills = crowd(group, MAX_OWN_CHARACTERS - 1, player=group.ana.member), many_skills(group)
    for _ in range(MAX_OPEN):
        challenge(group, *skills)
    call(group, "Spot", target=11)
    assert len(group.ana.get("table").content) < MOST_BYTES

    assert len(opened(group.ana, "All its skills").select(".attempts [hx-post]")) == len(skills)
    assert len(opened(group.ana, "Show all").select("[hx-post]")) == MAX_OWN_CHARACTERS
    theirs = opened(group.ana, "Act for someone").select_one(f"[hx-get*='{cast[-1].pk}']")["hx-get"]
    assert len(soup(group.ana.client.get(theirs)).select(".attempts [hx-post]")) == len(skills)


def test_a_challenge_shows_the_best_skills_of_the_character_being_played(group):
    [other] = crowd(group, 1, player=group.ana.member)
    challenge(group, *many_skills(group), "Sword")
    attempts = soup(group.ana.get("table", **{"as": other.pk})).select(".attempts [hx-post]")
    assert all(other.pk in each["hx-post"] for each in attempts)
    assert "Sword" in " ".join(map(words, attempts))


def test_a_players_next_character_comes_up_when_one_has_rolled(group):
    crowd(group, 3, player=group.ana.member)
    asked = call(group, "Spot", target=11)
    assert "Extra 002" not in board(group.ana)
    play(group.ana, "answer", asked, group.mira)
    assert "Extra 002 Roll Spot" in board(group.ana)


def test_a_finished_call_counts_the_results_that_it_leaves_out(group):
    cast = crowd(group, 14, is_npc=True)
    asked = call(group, "Spot", *cast, target=11)
    for npc in cast:
        play(group.gm, "answer", asked, npc)
    results = soup(group.gm.get("table")).select_one(".recent .results")
    assert len(results.select(".rolled")) == 12
    assert "2 more in the log" in words(results)


@pytest.mark.parametrize("listing", ["rollers", "helpers", "others", "contenders", "npcs"])
def test_a_list_tells_a_player_no_more_than_their_board(group, listing):
    private = call(group, "Spot", group.tam, target=11, audience="private")
    answers = [group.ana.get("long_list", listing, of=of) for of in (private.pk, "", "unknown")]
    assert len({each.content for each in answers}) == 1
    assert "no longer on the table" in text(answers[0])
