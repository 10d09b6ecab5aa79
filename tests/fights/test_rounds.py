import pytest

from campaigns.models import Weapon
from rolls.models import Round
from tests.moves import board, call, faces, fresh, log, modifiers, play, refused, result, roll, tap
from tests.pages import soup, words

PENALTY = "2 actions this round"


@pytest.fixture
def fight(group):
    play(group.gm, "advance_round")
    return Round.objects.get()


@pytest.fixture
def sword(group):
    return Weapon.objects.create(
        character=group.mira, skill=group.skills["Sword"], name="Sabre", count=2, bonus=1
    )


def test_each_action_has_its_place_in_the_order(group, dice, fight):
    assert "How many actions?" in board(group.ana)
    dice(3, 9, 9, 5)
    play(group.ana, "declare", group.mira, actions=2, declared="run, stab")
    play(group.ben, "declare", group.tam)
    play(group.gm, "declare", group.guard, secret="on")
    assert "Round 1 9 Mira stab Tam 3 Mira run" in board(group.ben)
    assert "5 Guard" in board(group.gm)
    refused(group.ana, "declare", group.mira)
    assert tap(group.ben, "declare", group.mira).status_code == 403
    assert tap(group.outsider, "declare", group.mira).status_code == 404


def test_npcs_wait_aside_until_they_have_fought(group, fight):
    def aside():
        return [row.bdi.text for row in soup(group.gm.get("table")).select("#bystanders li")]

    group.add_character("Innkeeper", [0] * 4, {}, is_npc=True)
    assert aside() == ["Guard", "Innkeeper"]
    play(group.gm, "declare", group.guard)
    play(group.gm, "advance_round", after=fight.pk)
    assert aside() == ["Innkeeper"]


def test_the_penalty_is_on_actions_alone(group, dice, fight):
    play(group.ana, "declare", group.mira, actions=2)
    assert PENALTY not in modifiers(roll(group, group.ana, group.mira, "Agility", save="dodge"))
    assert PENALTY not in modifiers(roll(group, group.ana, group.mira, "Spot", not_an_action="on"))
    dice(4, 4)
    assert modifiers(roll(group, group.ana, group.mira, "Sword"))[PENALTY] == -2
    dice(4, 4, 4)
    assert modifiers(play(group.ana, "answer", call(group, "Climb"), group.mira))[PENALTY] == -2
    assert "no action left" in refused(group.ana, "roll", group.mira, group.skills["Sword"])
    assert PENALTY not in modifiers(roll(group, group.ana, group.mira, "Spot", not_an_action="on"))


def test_a_bodge_cancels_what_is_left_and_a_void_brings_it_back(group, dice, fight):
    play(group.ana, "declare", group.mira, actions=2)
    dice(1, 1)
    bodge = roll(group, group.ana, group.mira, "Sword")
    assert "cancelled" in board(group.ben)
    assert "bodge cancelled" in refused(group.ana, "roll", group.mira, group.skills["Sword"])
    play(group.gm, "void", bodge)
    assert "cancelled" not in board(group.ben)
    assert PENALTY in modifiers(roll(group, group.ana, group.mira, "Sword"))


def test_a_private_action_changes_nothing_that_others_see(group, dice, fight):
    play(group.ana, "declare", group.mira, actions=2)
    before = board(group.ben)
    dice(1, 1)
    roll(group, group.ana, group.mira, "Sword", audience="private")
    assert board(group.ben) == before


def test_surprise_hinders_initiative_and_ends_with_the_round(group, dice, fight):
    play(group.gm, "condition", group.mira, "surprised")
    play(group.gm, "condition", group.mira, "slowed")
    dice(9, 2)
    assert result(play(group.ana, "declare", group.mira)).totals == (2,)
    assert tap(group.ana, "advance_round", after=fight.pk).status_code == 403
    for _ in range(2):
        play(group.gm, "advance_round", after=fight.pk)
    assert fresh(group.mira).conditions == ["slowed"]
    assert "Round 2" in board(group.ana)
    play(group.gm, "advance_round", after=Round.objects.get(open=True).pk, end="on")
    assert "Round" not in board(group.ana)
    assert "No round" in refused(group.ana, "declare", group.mira)


def test_a_hit_offers_damage_once_with_its_advantage(group, dice, sword):
    play(group.ana, "condition", group.mira, "aiming")
    dice(5, 5, 5, 1, 2, 3)
    hit = roll(group, group.ana, group.mira, "Sword", difficulty=11)
    assert "Sabre damage 2d6+1" in board(group.ana)
    assert tap(group.ben, "damage", group.mira, sword, hit).status_code == 403
    assert result(play(group.ana, "damage", group.mira, sword, hit)).total == 7
    assert soup(group.ben.get("log")).select_one(".kind-damage .bonus").text == "+1"
    assert "Sabre" not in board(group.ana)
    refused(group.ana, "damage", group.mira, sword, hit)


@pytest.mark.parametrize(("sent", "count"), [({}, 3), ({"all_fields": "on", "advantage": 0}, 2)])
def test_a_hits_typed_advantage_carries_over_unless_it_is_taken_off(group, dice, sword, sent, count):
    dice(5, 5, 5)
    hit = roll(group, group.ana, group.mira, "Sword", advantage=1)
    assert len(faces(play(group.ana, "damage", group.mira, sword, hit, **sent))) == count


def test_a_fluke_does_maximum_damage_and_rolls_nothing(group, dice, sword):
    dice(8, 8)
    damage = play(group.ana, "damage", group.mira, sword, roll(group, group.ana, group.mira, "Sword"))
    assert (result(damage).total, damage.faces) == (13, "")
    assert "maximum damage" in log(group.ben)


def test_a_miss_or_a_blind_roll_offers_no_damage(group, dice, sword):
    dice(2, 2, 8, 8)
    for options in ({"difficulty": 14}, {"audience": "gm"}):
        attack = roll(group, group.ana, group.mira, "Sword", **options)
        assert "Sabre" not in board(group.ana)
        refused(group.ana, "damage", group.mira, sword, attack)


def test_damage_without_an_attack(group, dice, sword):
    dice(6, 2)
    entry = play(group.ana, "damage", group.mira, sword, disadvantage=1, critical="on")
    assert (faces(entry), result(entry).total) == ([6, 2], 3)


def test_one_tap_gives_an_action_to_each_npc_still_in_the_fight(group, dice, fight):
    wolf = group.add_character("Wolf", [0] * 4, {}, is_npc=True)
    boss = group.add_character("Boss", [0] * 4, {}, is_npc=True)
    group.add_character("Innkeeper", [0] * 4, {}, is_npc=True)
    assert "No NPC is waiting" in refused(group.gm, "declare_npcs")
    for character in (group.guard, wolf, boss, group.mira):
        play(group.gm, "declare", character)
    play(group.gm, "advance_round", after=fight.pk)
    dice(9, 8, 4, 6)
    play(group.gm, "declare", boss, actions=2)
    assert "One action for each NPC" in board(group.gm)
    for _ in range(2):
        play(group.gm, "declare_npcs", key="0123456789abcdef")
    assert board(group.ben).endswith(" … 9 Boss 8 Boss 6 Wolf 4 Guard")
    assert "One action for each NPC" not in board(group.gm)


def test_an_unseen_npc_stays_unseen_until_the_gm_says_otherwise(group, fight):
    def next_round():
        play(group.gm, "advance_round", after=Round.objects.get(open=True).pk)

    play(group.gm, "declare", group.guard, secret="on")
    for one_tap in (["declare_npcs"], ["declare", group.guard]):
        next_round()
        play(group.gm, *one_tap)
        assert "Guard" in soup(group.gm.get("table")).select_one(".order").text
        assert "Guard" not in board(group.ben) + log(group.ben)
    next_round()
    assert soup(group.gm.get("declare", group.guard)).select("[name=secret][checked]")
    play(group.gm, "declare", group.guard, all_fields="on")
    assert "Guard" in board(group.ben)


def test_the_round_leads_the_gm_to_each_npc_with_an_action_left(group, fight):
    play(group.gm, "declare", group.guard, actions=1)
    assert "Roll for Guard" in board(group.gm)
    roll(group, group.gm, group.guard, "Sword")
    assert "Roll for Guard" not in board(group.gm)


def test_a_players_line_says_whose_turn_it_is_and_when_theirs_comes(group, dice):
    def line(person):
        return words(soup(person.get("table")).select_one(".gist"))

    play(group.gm, "advance_round")
    dice(9, 2, 5)
    play(group.ana, "declare", group.mira, actions=2)
    assert line(group.ben) == "Roll initiative · Next: Mira, on 9"
    play(group.ben, "declare", group.tam, actions=1)
    assert line(group.ana) == "Your turn · Next: Mira, on 9"
    assert line(group.ben) == "You act on 5 · Next: Mira, on 9"
    dice(4, 4)
    roll(group, group.ben, group.tam, "Spot")
    assert line(group.ben) == "You have had your turn · Next: Mira, on 2"
