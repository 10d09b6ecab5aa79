from tests.moves import board, call, challenge, fresh, log, newest, play, refused, result, tap, text
from tests.pages import soup


def attempt(group, chase, skill, **data):
    play(group.ana, "attempt", chase, group.mira, group.skills[skill], **data)
    return newest(kind="check")


def test_a_challenge_is_won_by_successes(group, dice):
    chase = challenge(group, "Climb", "Spot", **{f"target_{group.skills['Spot'].pk}": 14})
    assert "Climb 67%" in board(group.ana)
    assert "Spot 23%" in board(group.ana)
    dice(5, 5, 2, 2, 6, 6)
    attempt(group, chase, "Climb")
    attempt(group, chase, "Climb")
    assert "1 of 2 successes" in board(group.ben)
    assert "1 of 3 failures" not in board(group.ben)
    attempt(group, chase, "Spot")
    assert fresh(chase).state == "won"
    assert "Challenge won: The chase" in log(group.ben)
    assert "The chase" not in board(group.ben)
    assert "already won" in refused(group.ana, "attempt", chase, group.mira, group.skills["Climb"], hero="on")
    assert fresh(group.mira).hero_points == 2


def test_a_challenge_is_lost_at_its_failure_limit(group, dice):
    chase = challenge(group, "Climb", max_failures=1)
    dice(2, 2)
    attempt(group, chase, "Climb")
    assert "Challenge lost" in log(group.ben)


def test_levels_add_up_and_setbacks_stop_at_zero(group, dice):
    chase = challenge(group, "Climb", mode="levels", goal=10, setbacks="on")
    for faces, progress in (((6, 5), 3), ((2, 2), 0), ((7, 6), 5)):
        dice(*faces)
        attempt(group, chase, "Climb")
        assert f"{progress} of 10 success levels" in board(group.ben)


def test_hidden_targets_hide_levels_progress(group, dice):
    chase = challenge(group, "Climb", mode="levels", goal=10, hidden_target="on")
    dice(6, 5)
    attempt(group, chase, "Climb")
    assert "Progress is hidden" in board(group.ana)
    assert not any(word in board(group.ana) for word in ("%", "11", "3 of"))
    assert "3 of 10" in board(group.gm)


def test_the_skill_just_used_is_greyed_out_for_the_whole_party(group):
    chase = challenge(group, "Climb", "Spot", no_repeat="on", goal=5)
    attempt(group, chase, "Spot")
    greyed = soup(group.ben.get("table")).select(".attempts [disabled]")
    assert [" ".join(each.text.split()) for each in greyed] == ["Spot Just used: no skill twice in a row."]
    assert "twice in a row" in refused(
        group.ben, "attempt", chase, group.tam, group.skills["Spot"], hero="on"
    )
    assert fresh(group.tam).hero_points == 1


def test_only_listed_skills_and_characters(group):
    chase = challenge(group, "Climb", who=group.mira.pk)
    assert "not part" in refused(group.ben, "attempt", chase, group.tam, group.skills["Climb"])
    assert "can't be used" in refused(group.ana, "attempt", chase, group.mira, group.skills["Spot"])
    assert tap(group.outsider, "attempt", chase, group.mira, group.skills["Climb"]).status_code == 404


def test_a_challenge_is_edited_from_its_own_targets(group):
    climb, spot = group.skills["Climb"], group.skills["Spot"]
    chase = challenge(group, "Climb", "Spot", difficulty=21, **{f"target_{spot.pk}": 9})
    form = soup(group.gm.get("edit_challenge", chase))
    assert form.select_one("[name=difficulty][checked]")["value"] == "21"
    assert form.select_one(f"[name=target_{spot.pk}]")["value"] == "9"
    play(group.gm, "edit_challenge", chase, name="Renamed", skills=climb.pk, target=13)
    assert (fresh(chase).name, chase.state, chase.approaches.get().target) == ("Renamed", "pending", 13)


def test_voiding_the_winning_attempt_opens_it_again(group, dice):
    chase = challenge(group, "Climb", goal=1)
    dice(6, 6)
    play(group.gm, "void", attempt(group, chase, "Climb"))
    assert fresh(chase).state == "pending"
    assert newest(outcome="won").voided
    assert "0 of 1" in board(group.ben)


def test_attempts_after_a_recomputed_ending_do_not_count(group, dice):
    chase = challenge(group, "Climb", goal=2, max_failures=1)
    dice(4, 4, 6, 6)
    first = attempt(group, chase, "Climb")
    attempt(group, chase, "Climb")
    play(group.gm, "correct", first, difficulty=14)
    assert fresh(chase).state == "lost"


def test_a_closed_challenge_stays_closed(group, dice):
    chase = challenge(group, "Climb", goal=1)
    dice(2, 2)
    failed = attempt(group, chase, "Climb")
    play(group.gm, "close_challenge", chase)
    play(group.gm, "correct", failed, difficulty=3)
    assert fresh(chase).state == "closed"
    refused(group.ana, "attempt", chase, group.mira, group.skills["Climb"])


def test_a_late_hero_point_saves_a_lost_challenge(group, dice):
    chase = challenge(group, "Climb", goal=1, max_failures=1)
    dice(2, 2, 9)
    play(group.ana, "late_hero", attempt(group, chase, "Climb"))
    assert fresh(chase).state == "won"


def test_combined_strength_feeds_a_challenge(group, dice):
    chase = challenge(group, "Climb", mode="levels", goal=10)
    lift = call(group, mode="strength", target=1, challenge=chase.pk)
    dice(6, 6)
    assert result(play(group.ben, "roll_strength", lift, group.tam)).level == 4
    assert "4 of 10" in board(group.ana)


def test_the_gm_attempts_for_anyone(d20_group):
    chase = challenge(d20_group, "Climb", difficulty=10)
    assert "Climb 75%" in text(d20_group.gm.get("challenge_for", chase, d20_group.mira))
    play(d20_group.gm, "attempt", chase, d20_group.mira, d20_group.skills["Climb"])
    assert "Rolled by the GM" in log(d20_group.ana)


def test_deleting_its_only_character_does_not_open_a_challenge_to_the_rest(group):
    chase = challenge(group, "Climb", who=group.mira.pk)
    group.mira.delete()
    assert "not part" in refused(group.ben, "attempt", chase, group.tam, group.skills["Climb"])
