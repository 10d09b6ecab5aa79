"""Turns, and every move that is not a roll."""

import pytest

from benchmarks.forms import filled_in
from campaigns.models import new_id
from rolls.models import Challenge
from tests.challenges.test_challenges import attempt
from tests.moves import (
    board,
    call,
    challenge,
    faces,
    fresh,
    log,
    modifiers,
    newest,
    play,
    refused,
    result,
    tap,
    text,
)
from tests.pages import soup, words


def in_turns(group, *skills, **data):
    return challenge(group, *skills or ("Climb", "Spot"), **{"order": "turns", "goal": 9} | data)


@pytest.fixture
def chase(group):
    return in_turns(group)


def test_a_new_challenge_has_turns_unless_they_are_switched_off(group):
    assert soup(group.gm.get("new_challenge")).select_one("[name=order][checked]")["value"] == "turns"
    assert challenge(group, "Climb", order="").turns
    free = challenge(group, "Climb", goal=9)
    attempt(group, free, "Climb")
    attempt(group, free, "Climb")
    assert "not played in turns" in refused(group.ana, "pass_turn", free, group.mira)


def test_nobody_acts_twice_until_all_have_acted(group, chase):
    assert "To act: Mira and Tam" in board(group.ben)
    attempt(group, chase, "Climb")
    assert "To act: Tam. Done: Mira" in board(group.ben)
    assert soup(group.ana.get("table")).select(".resting ~ .my-moves")
    assert not soup(group.ben.get("table")).select(".resting")
    for move in (("attempt", group.skills["Spot"]), ("pass_turn",), ("help_challenge",)):
        assert "twice in a turn" in refused(group.ana, move[0], chase, group.mira, *move[1:], hero="on")
    assert fresh(group.mira).hero_points == 2
    play(group.ben, "pass_turn", chase, group.tam)
    assert "Tam passes" in log(group.ana)
    attempt(group, chase, "Climb")


def test_the_gm_passes_for_someone_or_starts_the_next_turn(group, chase):
    play(group.gm, "pass_turn", chase, group.tam)
    play(group.gm, "next_turn", chase, turn=1)
    assert "To act: Mira and Tam" in board(group.ana)
    attempt(group, chase, "Climb")
    assert "already begun" in refused(group.gm, "next_turn", chase, turn=1)


def test_a_repeat_of_any_move_does_nothing_more(group, chase):
    sneak, brawling = group.skills["Sneak"], group.skills["Brawling"]
    for person, name, args, data in (
        (group.ana, "propose_skill", [group.mira], {"subject": sneak.pk}),
        (group.gm, "allow_skill", [sneak], {"target": 9}),
        (group.ana, "propose_skill", [group.mira], {"subject": brawling.pk}),
        (group.gm, "decline_skill", [brawling], {}),
        (group.ana, "help_challenge", [group.mira], {}),
        (group.ben, "pass_turn", [group.tam], {}),
        (group.ben, "pass_turn", [group.tam], {}),
        (group.gm, "next_turn", [], {"turn": 2}),
        (group.gm, "award", [], {"progress": 1}),
        (group.gm, "win_challenge", [], {}),
    ):
        before, key = newest(), new_id()
        once, twice = (play(person, name, chase, *args, key=key, **data) for _ in range(2))
        assert before != once == twice, name


def test_a_voided_attempt_gives_the_turn_back(group, chase):
    play(group.gm, "void", attempt(group, chase, "Climb"))
    attempt(group, chase, "Climb")


def test_a_newcomer_joins_the_turn_and_nobody_waits_for_one_who_left(group, chase):
    attempt(group, chase, "Climb")
    play(group.ben, "pass_turn", chase, group.tam)
    attempt(group, chase, "Climb")
    wren = group.add_character("Wren", [0, 0, 0, 0], {})
    assert "To act: Tam and Wren" in board(group.ana)
    for character in (wren, group.tam):
        group.gm.post("retire_character", character)
    assert "To act: Mira" in board(group.ana)


def test_players_wait_for_the_gm_and_not_for_a_named_npc(group):
    in_turns(group, who=["all", group.guard.pk])
    assert "To act: Mira, Tam and the GM" in board(group.ana)


def test_combined_strength_takes_nobodys_turn(group, chase):
    attempt(group, chase, "Climb")
    play(group.ana, "roll_strength", call(group, mode="strength", target=1, challenge=chase.pk), group.mira)
    assert "To act: Tam" in board(group.ana)


def test_help_counts_on_the_next_attempt_of_another(group, chase):
    play(group.ben, "help_challenge", chase, group.tam)
    assert "Tam offers help" in board(group.ana) and "Spot 77%" in board(group.ana)
    helped = attempt(group, chase, "Spot")
    assert modifiers(helped)["Help from Tam"] == 2
    assert "offers help" not in board(group.ana)
    play(group.gm, "void", helped)
    assert "Tam offers help" in board(group.ana)


def test_ones_own_help_waits_for_the_others(group, chase):
    attempt(group, chase, "Climb")
    play(group.ben, "help_challenge", chase, group.tam)
    assert "already helping" in refused(group.ben, "help_challenge", chase, group.tam)
    assert "Help from Tam" not in modifiers(
        play(group.ben, "attempt", chase, group.tam, group.skills["Spot"])
    )
    assert modifiers(attempt(group, chase, "Spot"))["Help from Tam"] == 2


def test_synergy_needs_the_skill_and_says_so(d20_group):
    group, chase = d20_group, in_turns(d20_group, difficulty=10)
    play(group.ben, "help_challenge", chase, group.tam)
    assert modifiers(attempt(group, chase, "Spot"))["Synergy"] == 1
    play(group.ben, "help_challenge", chase, group.tam)
    assert modifiers(attempt(group, chase, "Climb"))["Help from Tam"] == "needs the skill"


def test_the_unskilled_penalty_can_be_set(d20_group):
    chase = in_turns(d20_group, difficulty=10, unskilled_penalty=2)
    made = play(d20_group.ben, "attempt", chase, d20_group.tam, d20_group.skills["Climb"])
    assert modifiers(made)["Unskilled"] == -2


def test_a_proposed_skill_is_allowed_or_declined(group, chase):
    sneak, brawling = group.skills["Sneak"], group.skills["Brawling"]
    offered = text(group.ben.get("propose_skill", chase, group.tam))
    assert "Sneak" in offered and "Sword" not in offered and "Spot" not in offered
    play(group.ana, "propose_skill", chase, group.mira, subject=sneak.pk, words="I duck into a doorway")
    play(group.ben, "propose_skill", chase, group.tam, subject=brawling.pk)
    assert "Mira would try Sneak Allow at 11" in board(group.gm)
    assert "can't be used" in refused(group.ana, "attempt", chase, group.mira, sneak)
    play(group.gm, "decline_skill", chase, brawling)
    assert "no longer waiting" in refused(group.gm, "allow_skill", chase, brawling, target=9)
    allowed = play(group.gm, "allow_skill", chase, sneak, difficulty=14)
    assert "would try" not in board(group.gm)
    assert result(attempt(group, chase, "Sneak")).target == 14
    play(group.gm, "take_back", allowed)
    assert "can't be used" in refused(group.ben, "attempt", chase, group.tam, sneak)


def test_a_hidden_target_stays_hidden_when_a_skill_is_allowed(group):
    chase, sneak = in_turns(group, hidden_target="on"), group.skills["Sneak"]
    play(group.ana, "propose_skill", chase, group.mira, subject=sneak.pk)
    assert play(group.gm, "allow_skill", chase, sneak, target=77).what == "allows Sneak"


def test_a_proposal_goes_with_its_skill(group, chase):
    sneak = group.skills["Sneak"]
    play(group.ana, "propose_skill", chase, group.mira, subject=sneak.pk)
    group.gm.post("delete_skill", sneak, name="Sneak")
    assert "would try" not in board(group.gm)
    assert "deleted" in refused(group.gm, "allow_skill", chase, sneak, target=9)


def test_the_gms_modifiers_add_up_and_serve_one_attempt(group, chase):
    play(group.gm, "award", chase, advantage=1, flat=1, words="A fine speech")
    play(group.gm, "award", chase, flat=2)
    assert "gets advantage and modifier +3" in board(group.ben) and "A fine speech" in log(group.ben)
    made = attempt(group, chase, "Climb")
    assert (len(faces(made)), modifiers(made)["Flat modifier"]) == (3, 3)
    assert "next attempt" not in board(group.ben)
    assert tap(group.gm, "award", chase).status_code == 422
    assert "at most 20" in refused(group.gm, "award", chase, flat=21)


def test_awards_end_a_challenge_and_voiding_them_opens_it_again(group):
    chase = in_turns(group, goal=2, max_failures=2)
    play(group.gm, "award", chase, progress=-3, failures=1)
    assert "0 of 2 successes 1 of 2 failures" in board(group.ana)
    play(group.gm, "award", chase, progress=2, failures=1)
    assert fresh(chase).state == "won"
    assert "already won" in refused(group.gm, "award", chase, progress=-1)
    play(group.gm, "take_back", newest(kind="move"))
    assert fresh(chase).state == "pending"


def test_the_gms_ending_is_final_until_they_reopen_it(group, dice):
    chase = in_turns(group, goal=1, max_failures=2)
    dice(2, 2)
    failed = attempt(group, chase, "Climb")
    ending = play(group.gm, "lose_challenge", chase)
    assert "ended the challenge" in refused(group.ana, "late_hero", failed)
    assert "already lost" in refused(group.gm, "win_challenge", chase)
    play(group.gm, "correct", failed, difficulty=3)
    assert fresh(chase).state == "lost"
    play(group.gm, "void", failed)
    assert "Reopen" in text(group.gm.get("challenge_story", chase))
    assert play(group.gm, "take_back", ending).what == "Challenge open again: The chase"
    assert (fresh(chase).state, fresh(ending).voided) == ("pending", True)


def test_a_player_takes_back_their_own_move_while_it_is_the_latest(group, chase):
    passed = play(group.ana, "pass_turn", chase, group.mira)
    assert tap(group.ben, "take_back", passed).status_code == 403
    assert play(group.ana, "take_back", passed) == play(group.ana, "take_back", passed)
    passed = play(group.ana, "pass_turn", chase, group.mira)
    play(group.ben, "pass_turn", chase, group.tam)
    assert "Too late" in refused(group.ana, "take_back", passed)


TEXTS = {
    "description": "Over the roofs",
    "stakes": "The ledger",
    "notes": "The thief is her brother",
    "win_text": "He drops it",
    "lose_text": "He is gone",
}


def test_players_get_only_the_text_of_the_ending_that_they_reach(group):
    chase = in_turns(group, **TEXTS)

    def known():
        pages = (group.ana.get("table"), group.ana.get("challenge_story", chase), group.ana.get("history"))
        return {name for name, told in TEXTS.items() for page in pages if told in page.text}

    assert known() == {"description", "stakes"}
    assert TEXTS["notes"] in board(group.gm)
    play(group.gm, "win_challenge", chase)
    assert known() == {"description", "stakes", "win_text"}


def test_a_line_break_counts_once_toward_a_texts_limit(group):
    assert len(in_turns(group, stakes="a\r\n" * 99 + "ab").stakes) == 200


def test_the_story_tells_who_tried_what_in_order(group, chase, dice):
    dice(6, 6, 2, 2)
    attempt(group, chase, "Climb", words="I vault the cart")
    play(group.ben, "pass_turn", chase, group.tam)
    play(group.gm, "hide", attempt(group, chase, "Spot"), audience="gm")
    play(group.gm, "win_challenge", chase)
    told = text(group.ben.get("challenge_story", chase))
    assert "Mira tries Climb: success I vault the cart Tam passes Challenge won" in told
    assert "Run again" not in told


def test_run_again_makes_a_fresh_copy(group):
    chase = in_turns(group, **TEXTS, no_repeat="on", **{f"target_{group.skills['Spot'].pk}": 14})
    attempt(group, chase, "Climb")
    play(group.gm, "win_challenge", chase)
    play(group.gm, "run_again", chase, **filled_in(group.gm.get("run_again", chase).text))
    copy = Challenge.objects.get(state="pending")
    assert (fresh(chase).state, copy.notes, copy.turns, copy.no_repeat) == ("won", TEXTS["notes"], True, True)
    assert sorted(copy.approaches.values_list("target", flat=True)) == [11, 14]
    assert "0 of 9 successes To act: Mira and Tam" in board(group.ana)


def test_a_characters_best_skills_come_first_and_the_untrained_say_so(group):
    in_turns(group, "Brawling", "Climb", "Dagger", "Spot", hidden_target="on")
    buttons = soup(group.ben.get("table")).select(".attempts .btn:first-child")
    assert [words(each) for each in buttons] == [
        "Spot +8",
        "Brawling +2 untrained",
        "Climb −1 untrained",
        "Dagger Dagger needs training.",
    ]
