"""A sheet as it is read, with its notes or description."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Character
from campaigns.support.limits import MAX_PROSE
from tests.campaigns.pages import filled, fresh, text
from tests.fights.brawl import Brawl
from tests.moves import call, play
from tests.pages import soup, words


def write(person, character, typed, page=None):
    form = filled(page or person.get("sheet_notes", character))
    return person.post("sheet_notes", character, **form | {character.prose_field: typed})


def rows(page, within):
    return [words(row) for row in soup(page).select(f"{within} > div")]


def test_a_sheet_reads_without_a_single_field(db):
    group = Brawl("2d8")
    Character.objects.filter(pk=group.mira.pk).update(health_lost=5, notes="**Rope**, 10 m <b>")
    page = group.ana.get("character", group.mira)
    assert rows(page, ".vitals") == ["Health 7 of 12", "Defence 11", "Armour 1", "Hero points 2"]
    assert rows(page, "#scores") == ["Strength −1", "Agility +2", "Dexterity +3", "Intelligence +1"]
    assert rows(page, "#trained dl")[:2] == ["Climb level 2 +3", "Pick Locks level 4 +7"]
    assert "Dagger" not in text(page) and "Sabre 1d6" in text(page)
    assert "<strong>Rope</strong>, 10 m &lt;b&gt;" in page.text
    assert not soup(page).select("main :is(input, textarea)")
    assert soup(page).select(f"main a[href='{group.ana.url('sheet', group.mira)}']")


def test_a_sheet_shows_only_the_numbers_that_it_has(d20_group):
    assert rows(d20_group.ana.get("character", d20_group.mira), ".vitals") == []


def test_notes_are_for_the_characters_player_and_the_gm(group):
    assert write(group.ana, group.mira, "Owes\r\nTam").url == group.ana.url("character", group.mira)
    assert fresh(group.mira).notes == "Owes\nTam"
    assert "Owes" in text(group.gm.get("character", group.mira))
    assert not group.campaign.entries.exists()
    for view in ("character", "sheet_notes"):
        assert group.ben.get(view, group.mira).status_code == 403
    assert group.ben.post("sheet_notes", group.mira, notes="Mine").status_code == 403
    assert "Owes" not in group.ben.get("party").text + group.ben.get("table").text


def test_a_lock_leaves_notes_open_and_an_archive_does_not(group):
    Campaign.objects.update(sheets_locked=True)
    links = [link["href"] for link in soup(group.ana.get("character", group.mira)).select("main a")]
    assert group.ana.url("sheet_notes", group.mira) in links
    assert group.ana.url("sheet", group.mira) not in links
    opened = group.ana.get("sheet_notes", group.mira)
    group.ana.post("sheet_notes", group.mira, **filled(opened) | {"notes": "Rope", "name": "Myra"})
    Campaign.objects.update(archived=True)
    assert write(group.ana, group.mira, "Gold", opened).status_code == 403
    assert (fresh(group.mira).name, fresh(group.mira).notes) == ("Mira", "Rope")
    assert "Rope" in text(group.ana.get("character", group.mira))


def test_notes_that_changed_meanwhile_are_shown_before_they_are_replaced(group):
    opened = group.ana.get("sheet_notes", group.mira)
    write(group.gm, group.mira, "A cursed {ring}")
    refused = write(group.ana, group.mira, "Rope", opened)
    assert refused.status_code == 422
    assert words(soup(refused).select_one(".as-typed")) == fresh(group.mira).notes == "A cursed {ring}"
    assert words(soup(refused).textarea) == "Rope"
    for _ in range(2):
        assert write(group.ana, group.mira, "Rope", refused).status_code == 302
    assert fresh(group.mira).notes == "Rope"


def test_a_line_break_counts_once_towards_the_limit(group):
    longest = "a\r\n" * (MAX_PROSE // 2 - 1) + "aa"
    assert write(group.ana, group.mira, longest).status_code == 302
    refused = write(group.ana, group.mira, longest + "a")
    assert "Shorten this to 10,000 characters" in text(refused)
    assert soup(refused).textarea.text.endswith("aaa")


def test_a_description_goes_to_a_duplicate_and_never_into_the_party(group):
    write(group.gm, group.guard, "A spy")
    for view in ("character", "sheet_notes"):
        assert group.ana.get(view, group.guard).status_code == 404
    group.gm.post("duplicate_character", group.guard)
    group.gm.post("recruit_npc", group.guard)
    assert "A spy" in text(group.gm.get("character", Character.objects.get(name="Guard 2")))
    recruit = Character.objects.get(name="Guard", is_npc=False)
    assert (recruit.notes, recruit.description) == ("", "")


def test_a_fights_copies_have_the_description(db, dice):
    group = Brawl("2d8")
    write(group.gm, group.goblin, "Cowardly")
    group.begin(dice, goblins=(5, 4))
    assert "Cowardly" in text(group.gm.get("character", group.named("Goblin 2")))


def test_checks_and_boards_never_read_the_long_texts(db, dice):
    group = Brawl("2d8")
    spot = group.skills["Spot"]
    with CaptureQueriesContext(connection) as captured:
        dice(4, 4)
        play(group.ana, "roll", group.mira, spot)
        called = call(group, "Spot", group.tam)
        dice(4, 4)
        play(group.ben, "answer", called, group.tam)
        group.begin(dice)
        dice(7, 7)
        group.attack(group.mira, group.goblin)
        for person in (group.gm, group.ana):
            person.get("table")
    reads = [query["sql"] for query in captured if '"campaigns_character"."notes"' in query["sql"]]
    assert reads == []


def test_an_npcs_pad_begins_with_its_description(group):
    Character.objects.update(description="**Bored**")
    assert soup(group.gm.get("pad", group.guard)).select_one(".npc-description strong").text == "Bored"
    assert "Bored" not in group.ana.get("pad", group.mira).text
