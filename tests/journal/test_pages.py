"""Writing pages together, their versions, private comments and limits."""

import gzip

import pytest

from campaigns.models import new_id
from rolls.models import JournalPage
from tests.journal.writing import new_page, opened, save
from tests.moves import text
from tests.transfer.helpers import exported, rows_of, send_campaign


def test_two_edits_at_once_are_both_kept_and_a_clash_is_told_until_the_next_edit(group):
    page = new_page(group.ana, text="Rope\nLamp\n10 gold")
    anas, bens, gms = (opened(each, page) for each in (group.ana, group.ben, group.gm))
    save(group.ana, page, anas, text="Rope\r\nLamp\r\n12 gold")
    save(group.ben, page, bens, title="Loot", text="Long rope\nLamp\n10 gold")
    assert (page.title, page.text, page.has_clash) == ("Loot", "Long rope\nLamp\n12 gold", False)
    save(group.gm, page, gms, text="Rope\nLamp\n9 gold")
    assert (page.title, page.text) == ("Loot", "Long rope\nLamp\n12 gold\n9 gold")
    assert "Two people changed" in text(group.ana.get("journal_page", page))
    save(group.ana, page, text="9 gold")
    assert "Two people changed" not in text(group.ana.get("journal_page", page))


def test_a_form_that_is_sent_twice_makes_one_page_and_one_version(group):
    form = {"key": new_id(), "title": "Debts", "text": "Tam owes 5"}
    for _ in range(2):
        group.ana.post("new_page", **form)
    page = JournalPage.objects.get()
    form = opened(group.ana, page)
    for _ in range(2):
        save(group.ana, page, form, text="Tam owes 5\nMira owes 2")
    assert (page.text, page.versions.count()) == ("Tam owes 5\nMira owes 2", 1)


def test_a_version_and_a_deleted_page_come_back(group):
    page = new_page(group.ana, text="First")
    save(group.ben, page, title="Other", text="Second")
    group.ana.post("page_version", page, page.versions.get())
    group.ben.post("delete_page", page)
    assert "Nothing matches" in text(group.ana.get("journal", q="first"))
    assert "Deleted pages Clues" in text(group.ana.get("journal"))
    group.ana.post("restore_page", page)
    group.gm.post("erase_page", page)
    page.refresh_from_db()
    assert (page.title, page.text, page.deleted) == ("Clues", "First", False)
    assert sorted(page.versions.values_list("text", flat=True)) == ["First", "Second"]


def test_saving_a_page_that_was_deleted_meanwhile_brings_it_back(group):
    page = new_page(group.ana)
    form = opened(group.ana, page)
    group.ben.post("delete_page", page)
    save(group.ana, page, form, text="Still here")
    assert (page.text, page.deleted) == ("Still here", False)


@pytest.mark.parametrize(
    "typed",
    [
        "Boot %%the miller%%\nKey",
        "Boot\n%%\nthe miller\n\nKey\n%%\nKey",
        "---\nculprit: the miller\n---\nBoot\nKey",
        "[[the miller|Boot]]\nKey",
        "Boot\nKey\n%% the miller",
    ],
)
@pytest.mark.parametrize("edit", ["Boot\nKey\nMap", "Map\nBoot\nKey", "Wet boot\nKey", "Boot\nMap\nKey", ""])
def test_a_private_comment_reaches_nobody_else_and_outlasts_their_edit(group, typed, edit):
    page = new_page(group.ana, text=typed)
    save(group.ben, page, text=edit)
    save(group.ana, page, text="Lamp\n\n" + opened(group.ana, page)["text"] + " ")
    assert page.text.split() == ["Lamp", *edit.split()]
    assert "miller" in opened(group.ana, page)["text"]
    addresses = [("journal_page", page), ("edit_page", page)]
    addresses += [("page_version", page, version) for version in page.versions.all()]
    assert not any("miller" in group.gm.get(*each).text for each in addresses)
    assert not group.gm.get("journal", q="miller").context["found"].hits


def test_a_writers_two_tabs_keep_both_comments_until_the_writer_deletes_them(group):
    page = new_page(group.ana, text="Boot\nKey")
    form = opened(group.ana, page)
    save(group.ana, page, form, text="Boot %%wet%%\nKey")
    save(group.ana, page, form, text="Boot\nKey %%iron%%")
    assert (page.text, opened(group.ana, page)["text"]) == ("Boot\nKey", "Boot %%wet%%\nKey %%iron%%")
    save(group.ana, page, text="Boot\nKey")
    assert not page.typed.exists()


def test_only_a_gms_own_change_shares_a_page(group):
    page = new_page(group.ana)
    while_shared = opened(group.gm, page)
    save(group.gm, page, audience="gm")
    save(group.gm, page, while_shared, text="Secret")
    assert page.gm_only
    while_secret = opened(group.gm, page)
    save(group.gm, page, audience="")
    assert not page.gm_only
    save(group.gm, page, while_secret, text="More secret")
    assert page.gm_only


@pytest.mark.parametrize("change", [{"text": "Boot\nThe miller did it"}, {"title": "The miller did it"}])
def test_sharing_a_page_shares_no_words_that_were_saved_meanwhile(group, change):
    page = new_page(group.gm, text="Boot", audience="gm")
    form = opened(group.gm, page)
    save(group.gm, page, **change)
    save(group.gm, page, form, text="Key\nBoot", audience="")
    assert page.gm_only and page.text.startswith("Key")
    assert "not shared yet" in text(group.gm.get("journal_page", page))
    save(group.gm, page, audience="")
    assert not page.gm_only


def test_a_former_gms_secret_form_is_refused_and_keeps_its_text(group):
    response = group.ana.post("new_page", key=new_id(), title="Plot", text="The miller", audience="gm")
    assert "no longer a GM" in text(response) and "The miller" in response.text
    assert not JournalPage.objects.exists()


def test_a_long_page_that_is_sent_again_with_one_more_line_is_not_doubled(group):
    lines = [f"Clue number {number}" for number in range(500)]
    form = {"key": new_id(), "title": "Clues"}
    group.ana.post("new_page", **form, text="\r\n".join(lines))
    lines.insert(7, "One more")
    group.ana.post("new_page", **form, text="\r\n".join(lines))
    assert JournalPage.objects.get().text == "\n".join(lines)


def test_bringing_back_a_secret_version_shares_nothing(group):
    page = new_page(group.gm, text="The miller did it", audience="gm")
    save(group.gm, page, text="Somebody did it", audience="")
    group.gm.post("page_version", page, page.versions.get())
    assert group.ana.get("journal_page", page).status_code == 404


def test_a_page_that_is_too_long_is_refused_with_its_text_still_in_the_form(group):
    page = new_page(group.ana, text="Short")
    response = group.ana.post("edit_page", page, **opened(group.ana, page) | {"text": "x" * 10_001})
    assert response.status_code == 422 and "x" * 10_001 in response.text
    page.refresh_from_db()
    assert (page.text, page.versions.count()) == ("Short", 0)


@pytest.mark.parametrize(("limit", "value"), [("MAX_PAGES", 1), ("MAX_TEXT_IN_PAGES", 5)])
def test_the_gms_pages_take_no_room_from_the_tables(group, monkeypatch, limit, value):
    monkeypatch.setattr(f"rolls.models.journal.{limit}", value)
    new_page(group.gm, text="Plot", audience="gm")
    page = new_page(group.ana, text="Boot")
    assert "journal is full" in text(group.ana.post("new_page", title="Loot", text="Rope"))
    for step in ("delete_page", "erase_page"):
        group.gm.post(step, page)
    assert new_page(group.ana, "Loot", "Rope").text == "Rope"


@pytest.mark.parametrize("limit", ["MAX_VERSIONS_OF_PAGE", "MAX_VERSIONS", "MAX_TEXT_IN_VERSIONS"])
def test_the_oldest_versions_go_and_secret_ones_push_out_no_others(group, monkeypatch, limit):
    monkeypatch.setattr(f"rolls.models.journal.{limit}", 2)
    page = new_page(group.gm, text="1")
    for number in "234567":
        save(group.gm, page, text=number, audience="gm" if number > "3" else "")
    assert [each.text for each in page.versions.order_by("created")] == ["2", "3", "5", "6"]


@pytest.mark.parametrize("limit", ["MAX_VERSIONS_OF_PAGE", "MAX_VERSIONS", "MAX_TEXT_IN_VERSIONS"])
def test_one_writers_run_of_saves_pushes_out_only_their_own_versions(group, monkeypatch, limit):
    monkeypatch.setattr(f"rolls.models.journal.{limit}", 3)
    page = new_page(group.ana, text="A")
    for number in "123456":
        save(group.ben, page, text=number)
    assert [each.text for each in page.versions.order_by("created")] == ["A", "4", "5"]


def test_a_removed_members_pages_are_exported_and_found_after_the_import(group):
    page = new_page(group.ana, text="The Épée %%mine%%")
    save(group.ana, page, text="The Épée is lost %%mine%%")
    group.gm.post("remove_member", group.ana.member)
    copy = group.gm.campaign = send_campaign(group.gm, exported(group.campaign)).campaign
    assert rows_of(copy) == rows_of(group.campaign)
    [hit] = group.gm.get("journal", q="epee").context["found"].hits
    assert "Ana" in text(group.gm.client.get(hit.url))


def test_the_editor_says_which_download_holds_a_players_comment(group):
    page = new_page(group.ana, text="Boot %%the miller%%")
    assert "any GM can read it by downloading the campaign" in text(group.ana.get("edit_page", page))
    assert b"the miller" in gzip.decompress(group.gm.get("export_campaign").getvalue())
    assert b"the miller" not in group.gm.get("export_adventure").getvalue()
