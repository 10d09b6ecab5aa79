"""Twin evenings with spells, applied rolls, conditions, counters and the dying."""

import pytest

from campaigns.models import Campaign, Character
from tests.conditions.giving import give as add_condition
from tests.counters.sheets import KI, SLOTS, give
from tests.moves import call, end_fight, fresh, newest, next_round, play, start_fight, this_round
from tests.secrets.twins import UNKNOWN, assert_alike, edit_sheet, play_four_degrees


def what_spells_and_applied_rolls_do_to_foes(e):
    # Either way, every blow leaves its victim hurt.
    numbers = e.either({"health": 40, "armour": 0}, {"health": 60, "armour": 1})
    Character.objects.filter(pk__in=[e.guard.pk, e.tam.pk]).update(**numbers)
    Character.objects.filter(pk=e.mira.pk).update(health=30)
    fire = e.add_spell(e.mira, "Fire", "2d6")
    curse = e.add_spell(e.guard, "Curse", "2d6", save_target=e.either(25, 30))
    start_fight(e, {e.guard: 1}, actions=3)
    if e.second:
        start_fight(e, {e.guard: 1}, unseen="on")
        give(e.guard, KI)
        play(e.gm, "step_counter", e.guard, KI.key)
    lurkers = list(e.campaign.characters.filter(is_copy=True))
    play(e.gm, "declare_rest")
    play(e.gm, "cast", e.guard, curse, victims=[each.pk for each in (e.mira, e.tam, *lurkers)])
    cursed = newest(kind="damage")
    yield "a spell with a hidden target, and perhaps an unseen victim"
    play(e.ana, "answer", cursed.call, e.mira)
    play(e.gm, "roll_rest", cursed.call)
    play(e.ana, "cast", e.mira, fire, victims=e.guard.pk)
    burnt = newest(kind="damage")
    yield "the saves, and her own spell"
    for lurker in lurkers:
        play(e.gm, "apply_roll", burnt, sort="damage", to=lurker.pk)
        play(e.gm, "change_share", burnt, lurker, share="half")
        play(e.gm, "change_share", cursed, lurker, take_off="on")
        play(e.gm, "correct", newest(kind="check", character=lurker), target=1)
        play(e.gm, "void", newest(kind="check", character=lurker))
        play(e.gm, "change_health", lurker, amount=5, temporary="on")
    e.dice(e.either(1, 2))
    ward = play(e.gm, "free_roll", formula="1d6", audience="gm")
    play(e.gm, "apply_roll", ward, sort="temporary", to=[each.pk for each in (e.guard, e.tam, *lurkers)])
    stones = play(e.ana, "free_roll", e.mira, formula="1d6")
    play(e.ana, "apply_roll", stones, sort="damage", to=[e.guard.pk, e.tam.pk])
    for lurker in lurkers:
        play(e.gm, "apply_roll", stones, sort="damage", to=lurker.pk)
    # She guesses the unseen foe's id.
    play(e.ana, "change_share", stones, lurkers[0] if lurkers else UNKNOWN, take_off="on")
    yield "an unseen foe's shares, secret temporary health, and a roll that she applies"
    if lurkers:
        play(e.gm, "roll_rest", cursed.call)
        play(e.gm, "change_health", lurkers[0], amount=99)
    play(e.gm, "void", cursed)
    last_round = this_round()
    end_fight(e)
    play(e.gm, "reopen_fight", round=last_round)
    yield "a void, and the fight ended and reopened"


def secret_spells_and_saves(e):
    e.campaign.characters.update(health=40)
    fire, curse = e.add_spell(e.mira, "Fire"), e.add_spell(e.guard, "Curse")
    lurker = e.add_character("Lurker", [0] * 4, {}, is_npc=True, health=9)
    play(e.gm, "cast", e.mira, fire, victims=e.either([], [lurker.pk]))
    start_fight(e, {e.guard: 1})
    play(e.gm, "declare_rest")
    if e.second:
        play(e.gm, "cast", e.guard, curse, victims=[e.mira.pk, e.tam.pk], audience="gm")
        play(e.gm, "void", newest(kind="damage"))
        mend = e.add_spell(e.tam, "Mend", effect="heal")
        play(e.ben, "cast", e.tam, mend, friend=e.mira.pk, audience="private")
    e.dice(4, *e.either((1, 1), (19, 19)))
    play(e.ana, "cast", e.mira, fire, victims=[e.guard.pk, e.tam.pk], audience="private")
    whispered = newest(kind="damage")
    yield "spells that she can't see, and a private one of hers with its secret saves"
    play(e.gm, "apply_roll", whispered, sort="damage", to=[e.guard.pk, e.tam.pk])
    play(e.gm, "reveal", whispered)
    yield "her spell is applied and revealed, but the saves are not"
    play(e.ana, "cast", e.mira, fire, victims=[e.guard.pk, e.tam.pk])
    play(e.gm, "hide", slip := newest(kind="check", character=e.guard), audience="gm")
    yield "an open spell, with one save hidden"
    if e.second:
        play(e.gm, "correct", slip, target=2)
    yield "that save's correction"


def shares_that_come_from_a_hidden_margin(e):
    play_four_degrees(e)
    e.campaign.characters.update(health=40)
    curse = e.add_spell(e.guard, "Curse", save_target=e.either(10, 20))
    start_fight(e, {e.guard: 1})
    play(e.gm, "declare_rest")
    play(e.gm, "cast", e.guard, curse, victims=[e.tam.pk, e.guard.pk])
    cursed = newest(kind="damage")
    play(e.ben, "answer", cursed.call, e.tam)
    assert fresh(e.tam).health_now == e.either(36, 32)
    yield "a failure, or a critical one"
    play(e.gm, "change_share", cursed, e.tam, share="half")
    play(e.gm, "correct", cursed, flat=1)
    yield "resistance, and a correction"


def secret_conditions_and_unseen_turns(e):
    Character.objects.filter(pk=e.guard.pk).update(attacks_a_turn=e.either(2, 3))
    e.dice(9)
    start_fight(e, {e.guard: 1})
    play(e.gm, "declare_rest")
    add_condition(e, e.mira, words="Blessed", usual_modifier="+1d4", applies_to="attacks", lasts=1)
    if e.second:
        add_condition(
            e,
            e.mira,
            e.tam,
            e.guard,
            words="Secret curse",
            modifier="-1d4",
            applies_to=["attacks", "saves", "checks"],
            lasts=1,
            secret="on",
        )
        add_condition(e, e.mira, e.guard, pick="stunned", secret="on")
        e.dice(10)
        start_fight(e, {e.guard: 1}, unseen="on")
        lurker = e.campaign.characters.get(is_copy=True)
        add_condition(e, lurker, pick="stunned", lasts=1)
    yield "a blessing, and secret conditions"
    if e.second:
        # A foe in the open and the unseen one change places, and change back.
        for mover, other in [(e.guard, lurker), (lurker, e.guard)]:
            play(e.gm, "move_fighter", mover, round=this_round(), before=other.pk)
    play(e.ana, "attack", e.mira, foe=e.guard.pk)
    call(e, "Climb", e.mira, target=11)
    yield "her attack, and a call"
    next_round(e)
    if e.second:
        play(e.gm, "clear_condition", e.guard, name="stunned", secret="on")
    last_round = this_round()
    end_fight(e)
    yield "the rounds run out"
    play(e.gm, "reopen_fight", round=last_round)
    play(e.gm, "take_back_round", round=last_round)
    yield "they are taken back"


def another_players_counters_and_numbers(e):
    Campaign.objects.update(house_rules={"dying": True})
    Character.objects.filter(pk=e.tam.pk).update(health=e.either(10, 20), armour=e.either(0, 2))
    give(e.mira, KI)
    play(e.gm, "start_fight")
    play(e.gm, "declare_rest")
    if e.second:
        give(e.tam, KI, SLOTS)
        play(e.ben, "step_counter", e.tam, SLOTS.key, take="on")
        play(e.ben, "change_counter", e.tam, KI.key, number=1)
        assert e.ben.post("new_counter", e.tam, name="Secret bribes").status_code == 200
    play(e.ben, "change_health", e.tam, amount=2)
    yield "his counters, and a scratch"
    edit_sheet(e.gm, e.tam, health=e.either(15, 25))
    play(e.gm, "rest", short="on")
    play(e.gm, "take_back_health", newest(kind="health"))
    yield "his new full health, and a rest that is taken back"
    play(e.ben, "change_health", e.tam, amount=30)
    play(e.ben, "death_save", e.tam, saves_seen=0)
    # His armour stops this blow only once.
    play(e.ben, "change_health", e.tam, amount=2, through_armour="on")
    yield "he is dying"
    play(e.gm, "rest")
    yield "a long rest"


@pytest.mark.parametrize(
    ("script", "ruleset"),
    [
        (what_spells_and_applied_rolls_do_to_foes, "2d8"),
        (secret_spells_and_saves, "d20"),
        (shares_that_come_from_a_hidden_margin, "d20"),
        (secret_conditions_and_unseen_turns, "d20"),
        (another_players_counters_and_numbers, "d20"),
    ],
)
def test_ana_and_the_screen_cannot_tell_the_evenings_apart(db, monkeypatch, script, ruleset):
    assert_alike(script, ruleset, monkeypatch)
