"""Each script is played twice, differing only in what Ana may not know. She must not be able to tell."""

import pytest

from campaigns.models import Character, Weapon
from rolls.models import Call
from tests.campaigns.pages import filled
from tests.moves import (
    call,
    challenge,
    end_fight,
    newest,
    next_round,
    play,
    result,
    roll,
    start_fight,
    this_round,
)
from tests.prep.making import draft, launch, prepare_call, prepare_challenge, prepare_fight, scene
from tests.secrets.twins import assert_alike, edit_sheet, play_four_degrees
from tests.transfer.helpers import save

SCRIPTS = []


def played_in(ruleset):
    def register(script):
        SCRIPTS.append(pytest.param(script, ruleset, id=f"{script.__name__}-{ruleset}"))
        return script

    return register


@played_in("2d8")
def dice_that_only_the_gm_sees(e):
    if e.second:
        roll(e, e.gm, e.guard, "Spot", difficulty=9)
    yield "a secret roll before the session"
    roll(e, e.ana, e.mira, "Sword", target=30)
    yield "an open roll"
    if e.second:
        secret = roll(e, e.gm, e.mira, "Spot", target=9, audience="gm", reason="secret door")
        play(e.gm, "correct", secret, target=19)
        play(e.gm, "void", secret)
        play(e.gm, "note", text="secret plans", audience="gm")
        play(e.gm, "free_roll", formula="3d6", audience="gm")
        call(e, "Spot", target=12, audience="secret")
    yield "the GM rolled for her in secret"
    e.dice(*e.either((8, 8), (1, 1)))
    blind = roll(e, e.ana, e.mira, "Sword", target=12, audience="gm")
    yield "her blind roll"
    if e.second:
        play(e.gm, "correct", blind, target=3, flat=4)
    yield "its correction"
    play(e.gm, "void", blind)
    yield "its void"


@played_in("2d8")
def another_players_private_evening(e):
    roll(e, e.ben, e.tam, "Spot", difficulty=11)
    yield "an open roll"
    if e.second:
        private = roll(e, e.ben, e.tam, "Spot", difficulty=21, audience="private")
        play(e.ben, "late_hero", private)
        play(e.gm, "correct", private, difficulty=9)
        play(e.ben, "note", text="secret grudge", audience="private")
        play(e.ben, "free_roll", e.tam, formula="d20", audience="gm")
    yield "private rolls and a hero point"
    play(e.gm, "refill", number=1)
    yield "a refill"
    if e.second:
        edit_sheet(e.gm, e.tam, hero_points=7)
    yield "his points were changed on his sheet"


@played_in("2d8")
def calls_that_are_not_for_everyone(e):
    private = call(e, "Spot", e.mira, e.tam, target=12, audience="private")
    yield "a private call"
    play(e.ana, "answer", private, e.mira)
    yield "her answer"
    if e.second:
        play(e.gm, "correct", play(e.ben, "answer", private, e.tam), target=3)
        play(e.ben, "answer", call(e, "Spot", e.tam, target=12, audience="private"), e.tam)
    yield "his answers"
    blind = call(e, "Climb", e.mira, *e.either([], [e.tam, e.guard]), target=12, audience="gm")
    yield "a blind call"
    e.dice(*e.either((8, 8), (1, 1)))
    answer = play(e.ana, "answer", blind, e.mira)
    yield "her blind answer"
    if e.second:
        play(e.gm, "correct", answer, target=30)
        play(e.gm, "roll_rest", blind)
    yield "a correction, and the rest"


@played_in("2d8")
def a_private_task_that_falls_on_another(e):
    if e.second:
        # The pick is a die among the sharers, who are in order of name.
        e.dice(4, 2)
        split = call(e, "Spot", e.mira, e.tam, mode="split", target=12, audience="private")
        play(e.ben, "answer", split, e.tam)
    yield "the split"


@played_in("2d8")
def a_private_task_with_more_to_find(e):
    # The first pick falls on her, and any other on him.
    e.dice(4, 1, 4, 2)
    call(e, "Spot", e.mira, e.tam, mode="split", target=12, audience="private", things=e.either(1, 2))
    yield "the split"


@played_in("2d8")
def group_checks_with_rolls_that_she_may_not_see(e):
    private = call(e, "Spot", e.mira, e.tam, mode="group", target=30, audience="private")
    play(e.ana, "answer", private, e.mira)
    yield "her private answer"
    if e.second:
        play(e.gm, "excuse", private, e.tam)
        call(e, "Spot", mode="group", target=12, audience="secret")
    yield "he was excused, and a secret group check"
    shared = call(e, "Spot", e.mira, e.tam, mode="group", target=30)
    slip = play(e.ben, "answer", shared, e.tam)
    play(e.gm, "hide", slip, audience="gm")
    yield "his roll, hidden"
    play(e.gm, "correct", slip, target=e.either(29, 3))
    yield "its correction"
    play(e.ana, "answer", shared, e.mira)
    yield "the verdict, which that decides"


@played_in("2d8")
def whether_a_hidden_answer_is_corrected(e):
    slip = play(e.ben, "answer", call(e, "Spot", e.mira, e.tam, target=30), e.tam)
    play(e.gm, "hide", slip, audience="gm")
    yield "his roll, hidden"
    if e.second:
        play(e.gm, "correct", slip, target=3)
    yield "its correction"


@played_in("2d8")
def whether_hidden_rolls_in_a_challenge_and_a_fight_are_fixed(e):
    Character.objects.filter(pk=e.guard.pk).update(health=50, defence=1)
    sling = Weapon.objects.create(character=e.tam, name="Sling")
    chase = challenge(e, "Climb", target=30, difficulty="", goal=5)
    attempt = play(e.ben, "attempt", chase, e.tam, e.skills["Climb"])
    start_fight(e, {e.guard: 1})
    initiative = play(e.ben, "declare", e.tam)
    hit = play(e.ben, "attack", e.tam, foe=e.guard.pk)
    damage = play(e.ben, "damage", e.tam, sling, hit)
    for slip, audience in [(attempt, "private"), (initiative, "gm"), (hit, "gm")]:
        play(e.gm, "hide", slip, audience=audience)
    yield "his rolls, hidden"
    if e.second:
        play(e.gm, "correct", attempt, target=29)
        play(e.gm, "correct", initiative)
        play(e.gm, "correct", hit, target=2)
        play(e.gm, "correct", damage, flat=1)
    yield "corrections that change nothing that she is shown"
    end_fight(e)
    yield "the end of the fight"
    if e.second:
        play(e.gm, "void", initiative)
    yield "a void in the fight that is over"


@played_in("2d8")
def whether_applied_secret_damage_is_corrected(e):
    Character.objects.filter(pk=e.guard.pk).update(health=50, defence=1)
    sling = Weapon.objects.create(character=e.tam, name="Sling")
    start_fight(e, {e.guard: 1})
    play(e.gm, "declare_rest")
    hit = play(e.ben, "attack", e.tam, foe=e.guard.pk, audience="private")
    play(e.gm, "apply_damage", damage := play(e.ben, "damage", e.tam, sling, hit))
    yield "a private blow, applied"
    if e.second:
        play(e.gm, "correct", damage, flat=2)
    yield "a correction that leaves the foe hurt"


@played_in("2d8")
def a_choice_with_hidden_targets(e):
    other = {"or_skill_1": e.skills["Sneak"].pk, "or_target_1": e.either(2, 9)}
    asked = call(e, "Climb", e.mira, target=e.either(9, 2), hidden_target="on", **other)
    yield "either is the easier"
    play(e.gm, "roll_rest", asked)
    yield "the GM rolled for her"


@played_in("2d8")
def hidden_targets(e):
    asked = call(
        e, "Pick Locks", e.mira, difficulty=e.either(21, ""), target=e.either("", 5), hidden_target="on"
    )
    yield "Impossible, or a typed 5"
    e.dice(7, 8)
    answer = play(e.ana, "answer", asked, e.mira)
    yield "a 15, which is automatic only once"
    play(e.gm, "correct", answer, target=e.either(4, 30))
    yield "a correction"
    e.dice(8, 8)
    roll(e, e.gm, e.mira, "Sword", difficulty=e.either(21, 9), hidden_target="on")
    yield "a fluke"
    failed = roll(e, e.gm, e.mira, "Climb", target=e.either(30, 40), hidden_target="on")
    play(e.ana, "late_hero", failed)
    yield "a late hero point"
    lift = call(e, None, mode="strength", target=e.either(5, 20), hidden_target="on")
    yield "a call for strength"
    play(e.ana, "roll_strength", lift, e.mira)
    yield "the heave"


@played_in("2d8")
def whether_a_blank_sheet_has_any_chance(e):
    Character.objects.filter(pk=e.mira.pk).update(scores={}, levels={})
    Character.objects.filter(pk=e.guard.pk).update(health=50, defence=e.either(5, 30))
    hidden = {"target": e.either(5, 30), "hidden_target": "on"}
    call(e, "Spot", e.mira, or_skill_1=e.skills["Climb"].pk, **hidden)
    challenge(e, "Climb", difficulty="", **hidden)
    start_fight(e, {e.guard: 1})
    yield "a call, a challenge and a foe, all in reach or all out of it"
    play(e.gm, "grant", levels=2, who=[e.mira.pk, e.tam.pk])
    e.dice(e.either(2, 8))
    lock = call(e, "Climb", e.mira, mode="obstacle", target=9)
    play(e.ben, "help", lock, e.tam)
    yield "a grant, and an obstacle with a helper"


@played_in("d20")
def hidden_circumstances(e):
    asked = call(e, "Spot", e.mira, target=e.either(15, 25), light=e.either("", "night"), hidden_target="on")
    yield "the call"
    play(e.ana, "answer", asked, e.mira)
    yield "her answer"


@played_in("d20")
def criticals_that_come_from_a_hidden_margin(e):
    play_four_degrees(e)
    asked = call(e, "Spot", e.mira, target=e.either(15, 5), hidden_target="on")
    e.dice(3, 15)
    answer = play(e.ana, "answer", asked, e.mira, advantage="on")
    assert answer.outcome == e.either("success", "margin_crit")
    yield "17 against 15 or 5"
    play(e.gm, "correct", answer, target=e.either(20, 30), advantage="on")
    yield "a correction to a failure or a critical one"
    play(e.gm, "hide", answer, audience="private")
    play(e.gm, "reveal", answer)
    e.dice(20, 1)
    roll(e, e.gm, e.mira, "Spot", target=e.either(20, 5), hidden_target="on")
    roll(e, e.gm, e.mira, "Spot", target=e.either(4, 30), hidden_target="on")
    yield "shown again, and a 20 and a 1 that are critical by any margin"
    chase = challenge(e, "Climb", difficulty="", target=e.either(15, 5), hidden_target="on", goal=1)
    e.dice(15)
    play(e.ana, "attempt", chase, e.mira, e.skills["Climb"])
    yield "a challenge is won"


@played_in("d20")
def a_critical_hit_on_a_hidden_defence(e):
    play_four_degrees(e)
    Character.objects.filter(pk=e.guard.pk).update(health=50, defence=e.either(15, 5))
    start_fight(e, {e.guard: 1})
    play(e.gm, "declare_rest")
    e.dice(12)
    hit = play(e.ana, "attack", e.mira, foe=e.guard.pk)
    yield "a hit, and its offer of damage"
    damage = play(e.ana, "damage", e.mira, e.blade, hit)
    assert result(damage).total == e.either(4, 8)
    yield "its damage"
    play(e.gm, "correct", damage, flat=1)
    play(e.gm, "correct", hit, target=e.either(15, 16))
    assert result(damage).total == 5
    yield "corrections, one of which undoes the critical"


@played_in("2d8")
def what_is_prepared(e):
    vault = scene(e, "The vault", text="It is open.", notes=e.either("Empty", "A secret trap"))
    climb = prepare_call(e, vault, "Climb", reason="The shaft")
    yield "a scene"
    if e.second:
        other = scene(e, "The secret ambush", text="Secret words", on=True)
        play(e.gm, "scene_cast", other, **{f"count-{e.guard.pk}": 3})
        prepare_fight(e, other, {e.guard: 2})
        play(e.gm, "delete_cue", prepare_challenge(e, other, "Spot", name="The secret chase"))
        draft(e, "Climb", name="A secret draft")
        play(e.gm, "move_scene", other, number=1)
        launch(e, prepare_call(e, other, "Spot", audience="secret"))
    yield "another, with all that it holds, and a secret call launched"
    play(e.gm, "pick_scene", vault)
    if e.second:
        e.gm.post("delete_scene", other)
    yield "the first is on"
    play(e.gm, "read_aloud", vault)
    launch(e, climb)
    yield "its text and its call"


@played_in("2d8")
def hidden_challenges(e):
    terms = {"mode": "levels", "goal": 50, "setbacks": "on", "hidden_target": "on", "difficulty": ""}
    chase = challenge(e, "Climb", "Sneak", target=e.either(1, 6), **terms)
    yield "a challenge with hidden targets"
    play(e.ana, "attempt", chase, e.mira, e.skills["Climb"])
    yield "an attempt"
    play(e.gm, "close_challenge", chase)
    yield "its end"


@played_in("2d8")
def what_only_the_gm_knows_of_a_challenge(e):
    secrets = dict.fromkeys(["notes", "lose_text"], e.either("Her brother", "The duke"))
    terms = {"order": "turns", "hidden_target": "on", "who": ["all", e.guard.pk], "goal": 9}
    if e.second:
        type(e.guard).objects.filter(pk=e.guard.pk).update(name="The duke’s spy")
    chase = challenge(e, "Climb", win_text="Caught", **secrets, **terms)
    play(e.ana, "propose_skill", chase, e.mira, subject=e.skills["Sneak"].pk)
    play(e.gm, "allow_skill", chase, e.skills["Sneak"], target=e.either(1, 2))
    e.dice(e.either(2, 8))
    play(e.ben, "help_challenge", chase, e.tam)
    yield "an allowed skill, a helper and an NPC who has not acted"
    play(e.gm, "win_challenge", chase)
    yield "its end"


@played_in("2d8")
def an_obstacles_threshold(e):
    e.dice(e.either(2, 8))
    lock = call(e, "Pick Locks", e.mira, mode="obstacle", target=25, try_length=5)
    assert Call.objects.get(pk=lock.pk).threshold == e.either(5, 11)
    play(e.ben, "help", lock, e.tam)
    yield "a lock and a helper"
    play(e.ana, "answer", lock, e.mira, tries=3)
    yield "three tries"
    play(e.ana, "answer", lock, e.mira)
    yield "a fourth"


@played_in("2d8")
def npcs_and_their_sheets(e):
    if e.second:
        assert e.gm.post("new_npc", name="Assassin").status_code == 302
        e.gm.post("duplicate_character", e.guard)
        e.gm.post("delete_character", Character.objects.get(campaign=e.campaign, name="Assassin"))
        edit_sheet(e.gm, e.guard, name="Secret agent", **{f"level-{e.skills['Spot'].pk}": 3})
        save(e.gm, "Name,NPC,Strength\nSecret agent,yes,5")
    yield "the GM's preparation"
    watchers = list(e.campaign.characters.filter(is_npc=True))
    spot = e.skills["Spot"].pk
    sneak = call(e, "Sneak", e.mira, mode="sneak", observer_skill=spot, observers=[n.pk for n in watchers])
    yield "a sneak past one or two"
    if e.second:
        e.dice(1, 2, 2, 1)
        play(e.gm, "roll_rest", sneak, npcs="on")
        e.gm.post("retire_character", watchers[0])
    yield "the observers rolled early, and one left"
    e.dice(8, 7)
    play(e.ana, "answer", sneak, e.mira)
    yield "her roll"
    e.dice(1, 2)
    play(e.gm, "reveal_call", sneak)
    yield "nobody noticed her"


@played_in("2d8")
def an_npc_sneaks_past(e):
    if e.second:
        edit_sheet(e.gm, e.guard, name="Assassin", **{f"level-{e.skills['Sneak'].pk}": 9})
    sneak = call(e, "Sneak", e.guard, mode="sneak", observer_skill=e.skills["Spot"].pk, observers=[e.mira.pk])
    e.dice(2, 2)
    play(e.ana, "answer", sneak, e.mira)
    yield "her Spot"
    e.dice(8, 5)
    play(e.gm, "reveal_call", sneak)
    yield "nothing noticed"
    if e.second:
        play(e.gm, "correct", newest(character=e.guard, kind="check"), flat=3)
    yield "a correction that changes nothing for her"


@played_in("d20")
def an_npc_who_could_lead(e):
    # Spot +1 or +4, beside her +2: either way the synergy is 0.
    edit_sheet(e.gm, e.guard, **{f"level-{e.skills['Spot'].pk}": e.either(1, 4)})
    search = call(e, "Spot", e.mira, target=15)
    play(e.gm, "help", search, e.guard)
    yield "an NPC helps, who is better than her only once"


@played_in("2d8")
def a_fight(e):
    play(e.gm, "start_fight")
    play(e.ana, "condition", e.mira, "aiming")
    play(e.ana, "declare", e.mira, actions=2)
    play(e.ben, "declare", e.tam, actions=2)
    yield "initiative"
    if e.second:
        start_fight(e, {e.guard: 1}, actions=3, unseen="on")
        play(e.gm, "condition", e.guard, "surprised")
        roll(e, e.gm, e.guard, "Sword", difficulty=9)
        roll(e, e.ben, e.tam, "Spot", audience="private")
        e.dice(1, 1, 1)
        roll(e, e.gm, e.mira, "Sword", difficulty=9, audience="gm")
    yield "secret actions, and a secret bodge of hers"
    play(e.gm, "roll_rest", call(e, "Climb", e.mira, difficulty=11))
    yield "the GM rolled an action for her"
    roll(e, e.ana, e.mira, "Sword", difficulty=3)
    yield "her attack"
    next_round(e)
    yield "the next round"


@played_in("d20")
@played_in("2d8")
def a_foes_numbers(e):
    # Either way her attack hits, and leaves it hurt.
    numbers = e.either({"health": 20, "defence": 5, "armour": 1}, {"health": 30, "defence": 7, "armour": 2})
    Character.objects.filter(pk=e.guard.pk).update(**numbers)
    Character.objects.filter(pk=e.tam.pk).update(health=e.either(10, 15), armour=e.either(0, 1))
    Weapon.objects.create(character=e.guard, name="Pike")
    if e.second:
        start_fight(e, {e.guard: 2}, unseen="on")
    else:
        start_fight(e)
    start_fight(e, {e.guard: 2})
    play(e.gm, "declare_rest")
    yield "two foes, and perhaps two more in hiding"
    first, second = (e.campaign.characters.get(name=f"Guard {number}") for number in (1, 2))
    play(e.ana, "damage", e.mira, e.blade, play(e.ana, "attack", e.mira, foe=first.pk))
    play(e.gm, "damage", first, first.weapons.get(), play(e.gm, "attack", first, foe=e.tam.pk))
    yield "a blow each way"
    if e.second:
        hit = play(e.gm, "attack", second, foe=e.pip.pk, audience="gm")
        play(e.gm, "damage", second, second.weapons.get(), hit)
        lurker = e.campaign.characters.get(name="Guard A")
        play(e.gm, "attack", lurker, foe=e.mira.pk)
        play(e.gm, "change_health", lurker, amount=99)
        play(e.gm, "take_out", e.campaign.characters.get(name="Guard B"))
    yield "secret blows, and the end of those in hiding"
    next_round(e)
    end_fight(e)
    yield "the end of the fight"


@played_in("2d8")
def what_goes_on_behind_a_fight(e):
    Character.objects.filter(pk__in=[e.guard.pk, e.tam.pk]).update(health=20, defence=1)
    sling = Weapon.objects.create(character=e.tam, name="Sling")
    start_fight(e, {e.guard: 1})
    play(e.gm, "declare_rest")
    yield "a foe in the open"
    if e.second:
        numbers = {"health": 30, "defence": 2, "armour": 3}
        e.gm.post("sheet", e.guard, **filled(e.gm.get("sheet", e.guard)) | numbers)
    yield "its numbers are changed"
    if e.second:
        hit = play(e.ben, "attack", e.tam, foe=e.guard.pk, audience="private")
        damage = play(e.ben, "damage", e.tam, sling, hit)
        play(e.gm, "correct", damage, flat=2)
        play(e.gm, "decline_damage", damage)
    yield "a private blow that is never applied"
    if e.second:
        start_fight(e, {e.guard: 1}, unseen="on", actions=2)
        lurker = e.campaign.characters.get(name="Guard A")
        play(e.gm, "declare", lurker, again="on")
        play(e.gm, "correct", rolled := newest(kind="initiative"), flat=-20)
        play(e.gm, "finish_action", lurker, round=this_round(), at=result(rolled).total)
        play(e.gm, "mark_down", lurker)
        play(e.gm, "take_back_health", newest(kind="health"))
    yield "a foe in hiding acts and falls"
    next_round(e)
    play(e.gm, "take_back_round", round=this_round())
    yield "a round is taken back"


@played_in("2d8")
def the_past_of_an_npc_who_joins_the_party(e):
    if e.second:
        roll(e, e.gm, e.guard, "Spot", reason="secret watch")
        call(e, "Spot", e.guard, target=12, reason="secret errand")
    assert e.gm.post("recruit_npc", e.guard).status_code == 302
    e.ana.post("claim_character", e.campaign.characters.get(name="Guard", is_npc=False))
    yield "she plays him now"


@played_in("2d8")
def secrets_that_are_edited_hidden_and_deleted(e):
    slip = roll(e, e.gm, e.tam, "Spot", target=9)
    play(e.gm, "hide", slip, audience="private")
    yield "a slip, hidden"
    if e.second:
        play(e.gm, "correct", slip, target=19)
        play(e.gm, "hide", slip)
        note = play(e.gm, "note", text="secret plans", audience="gm")
        play(e.gm, "edit_note", note, text="secret word", audience=e.ben.member.pk)
        play(e.gm, "delete_note", note)
    yield "what became of it, and a note to another"


@played_in("2d8")
def preparation_between_sessions(e):
    roll(e, e.ana, e.mira, "Climb")
    yield "the last roll of one evening"
    e.wait(hours=10)
    if e.second:
        roll(e, e.gm, e.guard, "Spot")
    e.wait(hours=10)
    yield "a secret roll next morning"
    roll(e, e.ana, e.mira, "Climb")
    yield "the first roll of the next"


@pytest.mark.parametrize(("script", "ruleset"), SCRIPTS)
def test_ana_and_the_screen_cannot_tell_the_evenings_apart(db, monkeypatch, script, ruleset):
    assert_alike(script, ruleset, monkeypatch)
