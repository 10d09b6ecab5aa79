import pytest

from rolls.models import JournalPage
from tests.journal.writing import new_page, opened, save
from tests.moves import call, play, text
from tests.prep.making import scene


def found(person, search, where="journal"):
    return [(hit.sort, hit.title) for hit in person.get(where, q=search).context["found"].hits]


def test_a_card_starts_the_first_page_and_is_added_once(group):
    note = play(group.gm, "note", text="A wet boot %%the miller’s%%", audience="everyone")
    assert "Add to the journal" in text(group.ana.get("entry", note))
    for person in (group.ana, group.ana, group.ben):
        assert "On Clues" in text(person.post("add_card", note))
    shown = text(group.ben.get("journal_page", JournalPage.objects.get()))
    assert shown.count("A wet boot") == 1 and "miller" not in shown


def test_a_card_goes_where_the_last_one_went_and_outlasts_an_open_editor(group):
    first, second = (play(group.ana, "note", text=words, audience="everyone") for words in ("Rope", "Lamp"))
    loot, _, plot = new_page(group.ana, "Loot"), new_page(group.ana), new_page(group.gm, audience="gm")
    form = opened(group.ben, loot)
    group.ana.post("add_card", first, page=loot.pk)
    group.gm.post("add_card", first, page=plot.pk)
    group.gm.post("add_card", second)
    save(group.ben, loot, form, text="Ours")
    assert {each.entry for each in loot.clippings.all()} == {first, second}
    group.ben.post("remove_card", loot, first)
    assert loot.clippings.get().entry == second


def test_only_what_every_player_sees_can_be_added(group):
    secret = play(group.gm, "note", text="The miller", audience="gm")
    assert "journal" not in text(group.gm.get("entry", secret))
    assert group.gm.post("add_card", secret).status_code == 404
    spot = call(group, "Spot", group.mira, target=23, hidden_target="on")
    group.gm.post("add_card", play(group.ana, "answer", spot, group.mira))
    [card] = group.gm.get("journal_page", JournalPage.objects.get()).context["cards"]
    assert (card.who, card.target) == ("Mira", None)


def test_a_hidden_or_deleted_card_leaves_its_page_and_the_search(group):
    note = play(group.ana, "note", text="Wet boot", audience="everyone")
    roll = play(group.ana, "free_roll", group.mira, formula="d6 boot")
    for entry in (note, roll):
        group.ana.post("add_card", entry)
    assert found(group.ben, "boot") == [("Page", "Clues")]
    play(group.ana, "delete_note", note)
    play(group.gm, "hide", roll, audience="gm")
    assert "boot" not in text(group.ben.get("journal_page", JournalPage.objects.get()))
    assert found(group.ben, "boot") == []
    play(group.gm, "reveal", roll)
    assert found(group.ben, "boot") == [("Page", "Clues")]


def test_a_full_or_deleted_page_takes_no_card(group, monkeypatch):
    monkeypatch.setattr("rolls.models.journal.MAX_CARDS_ON_PAGE", 1)
    first, second = (play(group.ana, "note", text=words, audience="everyone") for words in ("Rope", "Lamp"))
    group.ana.post("add_card", first)
    assert "the limit is 1 cards" in text(group.ana.post("add_card", second))
    page = new_page(group.ana, "Loot")
    group.ben.post("delete_page", page)
    assert "Loot has been deleted" in text(group.ana.post("add_card", second, page=page.pk))
    assert not page.clippings.exists()


@pytest.mark.parametrize("where", ["journal", "history"])
def test_search_finds_pages_and_for_a_gm_scenes_and_npcs_too(group, where):
    new_page(group.ana, "Loot", "Björn’s ÉPÉE")
    new_page(group.gm, "Plot", "The épée of Björn is cursed", audience="gm")
    cellar = scene(group, notes="Bjorn hides the %%epee%%")
    group.guard.description = "Sold Björn an Épée"
    group.guard.save()
    assert found(group.ana, "epee, BJORN", where) == [("Page", "Loot")]
    assert found(group.gm, "epee, BJORN", where) == [
        *[("GMs’ page", "Plot"), ("Page", "Loot")],
        *[("Scene", cellar.name), ("NPC", "Guard")],
    ]
    assert found(group.gm, '"an epee"', where) == [("NPC", "Guard")]
