"""Spells that heal."""

from tests.fights.brawl import health, marked
from tests.history.test_downloads import rows
from tests.moves import fresh, log, play, refused, tap, text
from tests.spells.casters import victims


def test_a_healer_brings_a_friend_up_with_her_action(table, dice):
    table.begin(dice)
    play(table.gm, "change_health", table.tam, amount=8)
    dice(2)
    spell = table.cast(table.mira, "Mend", friend=table.tam.pk)
    assert (health(table.tam), fresh(table.tam).is_down) == (5, False)
    assert (victims(table.ben, spell), marked(table.gm)) == (["Tam healed"], ["Goblin"])
    play(table.gm, "void", spell)
    assert (health(table.tam), marked(table.gm)) == (0, ["Mira"])


def test_healing_outside_a_fight_stops_at_full_health(table, dice):
    play(table.gm, "change_health", table.mira, amount=2)
    table.cast(table.mira, "Mend", friend=table.mira.pk)
    assert health(table.mira) == 12


def test_secret_healing_waits_for_the_gm(table, dice):
    play(table.gm, "change_health", table.tam, amount=5)
    table.cast(table.mira, "Mend", friend=table.tam.pk, audience="private")
    assert (health(table.tam), "Mend" in log(table.ben)) == (3, False)


def test_a_healer_who_is_down_heals_nobody(d20_table, dice):
    table = d20_table
    table.begin(dice)
    play(table.gm, "change_health", table.mira, amount=20)
    assert "is down" in refused(table.ana, "cast", table.mira, table.mend, friend=table.mira.pk)


def test_only_someone_in_sight_can_be_healed(table):
    assert "Pick again" in text(tap(table.ana, "cast", table.mira, table.mend, friend=table.guard.pk))
    assert "Tap whom to heal" in text(tap(table.ana, "cast", table.mira, table.mend))


def test_history_does_not_call_healing_damage(table):
    table.cast(table.mira, "Mend", friend=table.mira.pk)
    assert "Damage or healing" in text(table.ana.get("history", kind="damage"))
    assert [row["Kind"] for row in rows(table.ana.get("history_csv", kind="damage"))] == ["Healing"]
