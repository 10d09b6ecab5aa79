"""Statistics are the same whether counted afresh or added to a stored subtotal."""

import pytest
from django.db import OperationalError

from campaigns.models import Member
from rolls.fixes.audiences import reveal
from rolls.fixes.services import add_hero_die, correct, void
from rolls.models import Entry, Subtotal
from rolls.statistics import subtotals
from tests.history.evening import check, free, play
from tests.pages import soup, words


@pytest.fixture(autouse=True)
def short_memory(monkeypatch):
    monkeypatch.setattr(subtotals, "RECENT", 1)


def shown(person, **scope):
    return words(soup(person.get("statistics", **scope)).main)


def every_view(group):
    scopes = ({}, {"character": group.mira.pk}, {"character": group.tam.pk})
    return [shown(person, **scope) for person in (group.gm, group.ana, group.ben) for scope in scopes]


def afresh(group):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subtotals, "RECENT", 10**6)
        Subtotal.objects.all().delete()
        return every_view(group)


def roll_on(group):
    check(group, group.ben, group.tam, "Spot", (8, 8), 17)
    check(group, group.gm, group.guard, "Spot", (1, 1), 11, audience="gm")
    free(group.ben, "d6", [4])


CHANGES = {
    "more rolls": lambda group, old: check(group, group.ana, group.mira, "Sneak", (1, 1), 9),
    "void": lambda group, old: play(group.gm, void, entry_id=old.pk),
    "reveal": lambda group, old: play(group.gm, reveal, entry_id=old.pk),
    "correct": lambda group, old: play(group.gm, correct, entry_id=old.pk, target=5, options={}),
    "late hero die": lambda group, old: play(group.ana, add_hero_die, [9], entry_id=old.pk),
    "deleted character": lambda group, old: group.gm.post("delete_character", group.mira),
    "promotion": lambda group, old: Member.objects.filter(pk=group.ben.member.pk).update(is_gm=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_what_was_counted_shows(group, change):
    old = check(group, group.ana, group.mira, "Climb", (2, 3), 12, audience="private")
    roll_on(group)
    before = every_view(group)
    assert Subtotal.objects.filter(through__gte=old.number).count() == len(before)
    CHANGES[change](group, old)
    assert every_view(group) != before
    roll_on(group)
    assert every_view(group) == afresh(group)


def test_old_rolls_are_not_read_again(group):
    old = check(group, group.ana, group.mira, "Climb", (2, 3), 12)
    roll_on(group)
    before = shown(group.ana)
    Entry.objects.filter(pk=old.pk).update(faces="8:7 8:7")
    assert shown(group.ana) == before
    Subtotal.objects.all().delete()
    assert shown(group.ana) != before


def test_a_full_disk_still_gets_its_statistics(group, monkeypatch):
    def refuse(*args, **kwargs):
        raise OperationalError("database or disk is full")

    roll_on(group)
    expected = afresh(group)
    monkeypatch.setattr(Subtotal, "save", refuse)
    assert every_view(group) == expected
