from campaigns.models import new_id
from rolls.models import Call, Entry
from tests.moves import board, call, faces, fresh, modifiers, play, refused, result, tap
from tests.pages import soup


def test_a_call_is_pending_until_everyone_has_answered(group, dice):
    asked = call(group, "Spot", difficulty=11, reason="Something glints")
    assert "Something glints" in board(group.ana)
    assert "Roll Spot 56%" in board(group.ana)
    assert "With a hero point add a die: 91%" in board(group.ana)
    dice(4, 5)
    entry = play(group.ana, "answer", asked, group.mira)
    assert (entry.outcome, entry.text) == ("success", "Something glints")
    assert "Roll Spot" not in board(group.ana)
    assert "Mira Success 11" in board(group.gm)
    assert "Roll for Tam" in board(group.gm)
    play(group.gm, "answer", asked, group.tam)
    assert not fresh(asked).pending
    assert "Mira 11 success" in board(group.gm)


def test_only_those_asked_can_answer_and_only_once(group):
    asked = call(group, "Spot", group.mira, group.guard)
    assert "was not asked" in refused(group.ben, "answer", asked, group.tam)
    assert tap(group.ben, "answer", asked, group.mira).status_code == 403
    assert tap(group.outsider, "answer", asked, group.mira).status_code == 404
    key = new_id()
    play(group.ana, "answer", asked, group.mira, key=key)
    play(group.ana, "answer", asked, group.mira, key=key)
    assert "already rolled" in refused(group.ana, "answer", asked, group.mira)
    assert Entry.objects.count() == 1


def test_a_player_cannot_change_the_gms_terms(group, dice):
    asked = call(group, "Climb", group.mira, difficulty=14, disadvantage=1, flat=-1)
    dice(8, 5, 4)
    forged = {
        "target": 1,
        "difficulty": 3,
        "flat": 50,
        "advantage": 5,
        "disadvantage": 0,
        "audience": "private",
    }
    entry = play(
        group.ana,
        "answer",
        asked,
        group.mira,
        tries=9,
        all_fields="on",
        ignored="stunned",
        **forged,
        **{"face-1": 8},
    )
    assert (result(entry).total, result(entry).target, entry.audience) == (11, 14, "everyone")


def test_the_gms_options_for_one_roll_start_from_the_calls(group):
    asked = call(group, "Sneak", circumstances="darkness", flat=2)
    form = soup(group.gm.get("answer", asked, group.mira))
    assert form.select_one("[name=circumstances][checked]")["value"] == "darkness"
    assert "Flat modifier" in modifiers(play(group.gm, "answer", asked, group.tam))
    both = {"circumstances": ["darkness", "concealed"], "flat": 0, "all_fields": "on"}
    found = modifiers(play(group.gm, "answer", asked, group.mira, **both))
    assert found.keys() & {"Darkness", "Concealed target", "Flat modifier"} == {
        "Darkness",
        "Concealed target",
    }


def test_only_the_gm_calls_cancels_and_repeats(group):
    asked = call(group, "Spot")
    for person, status in ((group.ana, 403), (group.outsider, 404)):
        assert tap(person, "new_call", "check", subject=group.skills["Spot"].pk).status_code == status
        for name in ("cancel_call", "repeat_call", "roll_rest"):
            assert tap(person, name, asked).status_code == status


def test_a_cancelled_call_leaves_the_phones(group):
    asked = call(group, "Spot")
    play(group.gm, "cancel_call", asked)
    assert "Spot" not in board(group.ana)
    assert refused(group.ana, "answer", asked, group.mira) == "This call is over."


def test_a_double_tap_makes_one_call(group):
    key = new_id()
    for _ in range(2):
        play(group.gm, "new_call", "check", key=key, subject=group.skills["Spot"].pk)
    assert Call.objects.count() == 1


def test_a_recent_call_is_repeated_in_one_tap(group):
    asked = call(group, "Climb", group.mira, difficulty=21, reason="Again")
    play(group.gm, "roll_rest", asked)
    assert soup(group.gm.get("table")).select(f'[hx-post="{group.gm.url("repeat_call", asked)}"]')
    play(group.gm, "repeat_call", asked)
    assert "Climb vs 21 Again" in board(group.ana)
    assert "Roll Climb" not in board(group.ben)


def test_recent_calls_are_the_latest_of_each_that_differs(group):
    def finished(*who, **terms):
        asked = call(group, "Spot", *who, **terms)
        play(group.gm, "roll_rest", asked)
        return group.gm.url("repeat_call", asked)

    finished(group.mira, difficulty=11, reason="First")
    harder, of_tam = finished(group.mira, difficulty=21), finished(group.tam, difficulty=11)
    again = finished(group.mira, difficulty=11, reason="Second")
    buttons = soup(group.gm.get("table")).select(".recent button")
    assert [each["hx-post"] for each in buttons] == [again, of_tam, harder]


def test_those_who_cannot_roll_are_not_waited_for(group):
    asked = call(group, "Sword")
    assert [part.character for part in asked.parts.all()] == [group.mira]


def test_the_gm_may_forbid_or_ease_unskilled_d20_attempts(d20_group, dice):
    group = d20_group
    assert call(group, "Climb", forbid_unskilled="on").parts.count() == 1
    asked = call(group, "Climb", group.tam, unskilled_penalty=0)
    dice(12)
    entry = play(group.ben, "answer", asked, group.tam)
    assert (faces(entry), result(entry).total, modifiers(entry)) == ([12], 10, {"Agility": -2})


def test_ids_from_another_campaign_are_refused(group, d20_group):
    theirs = (
        {"subject": d20_group.skills["Spot"].pk},
        {"subject": group.skills["Spot"].pk, "who": d20_group.mira.pk},
    )
    assert [tap(group.gm, "new_call", "check", **data).status_code for data in theirs] == [422, 422]
    assert tap(group.gm, "cancel_call", call(d20_group, "Spot")).status_code == 404


def test_a_prompt_explains_the_poor_odds_of_the_untrained(group):
    call(group, "Climb", difficulty=11)
    assert "Untrained: one die, not two." in board(group.ben)
    assert "Untrained" not in board(group.ana)
    assert "Tam untrained" in board(group.gm)


def test_a_finished_call_shows_each_ones_last_roll_with_the_highest_first(group, dice):
    dice(1, 2, 3)
    lock = call(group, "Pick Locks", mode="obstacle", target=30)
    for character in (group.tam, group.mira, group.mira):
        play(group.gm, "answer", lock, character)
    play(group.gm, "cancel_call", lock)
    assert "Repeat Mira 14 failure Tam 8 failure Nothing" in board(group.gm)


def test_a_recent_call_shows_its_highest_results_however_many_rolled(group):
    guards = [group.add_character(f"Guard {n}", [0] * 4, {"Spot": 1}, is_npc=True) for n in range(9)]
    best = group.add_character("Argus", [0] * 4, {"Spot": 30}, is_npc=True)
    asked = call(group, "Spot", best, *guards, difficulty=11)
    play(group.gm, "answer", asked, best)
    play(group.gm, "roll_rest", asked)
    assert "Repeat Argus" in board(group.gm)
