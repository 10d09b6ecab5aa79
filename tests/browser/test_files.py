from playwright.sync_api import expect

from tests.campaigns.spreadsheets import as_found
from tests.remote_group import seat_group
from tests.transfer.helpers import CHARACTERS


def choose(page, path):
    with page.expect_file_chooser() as chooser:
        page.locator("[type=file]").click()
    chooser.value.set_files(path)


def test_a_gm_fixes_a_refused_file_and_saves_it(shared_server, phone, tmp_path):
    group, file = shared_server.call(seat_group), tmp_path / "party.csv"
    page = phone(shared_server, group.gm)
    page.goto(group.gm.url("files"))
    file.write_text(CHARACTERS.replace(",5,", ",five,"), "cp1252")
    choose(page, file)
    expect(page.get_by_text("Row 4, column “Spot”")).to_be_visible()
    file.write_text(CHARACTERS, "cp1252")
    choose(page, file)
    expect(page.get_by_text("Björn Halvarsson").last).to_be_visible()
    page.get_by_role("button", name="Save 2 changes").click()
    expect(page.get_by_text("Imported characters: 2 new, 0 changed, 1 unchanged.")).to_be_visible()


def test_a_gm_ticks_rows_from_a_long_bestiary_and_saves_with_a_double_tap(shared_server, phone, tmp_path):
    group, file = shared_server.call(seat_group), tmp_path / "list.csv"
    page = phone(shared_server, group.gm)
    page.goto(group.gm.url("files"))
    file.write_text(as_found.bestiary(5000).replace("HP", "Life"))
    choose(page, file)
    page.get_by_label("Life", exact=True).select_option(label="Health")
    expect(page.get_by_text("Row 3 · Health 2")).to_be_visible()
    second = page.get_by_label("Row 3 ·")
    second.evaluate("box => box.scrollIntoView({block: 'center', behavior: 'instant'})")
    place = second.bounding_box()
    for row in (3, 4):
        page.get_by_label(f"Row {row} ·").check()
    expect(page.get_by_role("button", name="Save 2 changes")).to_be_in_viewport()
    assert second.bounding_box() == place
    search = page.get_by_label("Find rows")
    search.fill("beast 4999")
    search.press("Enter")
    last = page.get_by_label("Row 5001 ·")
    expect(last).to_be_visible()
    expect(search).to_be_focused()
    last.check()
    save = page.get_by_role("button", name="Save 3 changes")
    expect(save).to_be_visible()

    # Another file, in another tab, takes this one's place on the server.
    other = page.context.new_page()
    other.goto(group.gm.url("files"))
    (tmp_path / "party.csv").write_text(CHARACTERS, "utf-8")
    choose(other, tmp_path / "party.csv")
    expect(other.get_by_text("Björn Halvarsson").last).to_be_visible()
    save.dblclick()
    expect(page.get_by_text("Imported NPCs: 3 new, 0 changed, 0 unchanged.")).to_be_visible()


def test_a_downloaded_campaign_comes_back_in_once(shared_server, laptop):
    group = shared_server.call(seat_group)
    page = laptop(shared_server, group.gm)
    page.goto(group.gm.url("files"))
    with page.expect_download() as download:
        page.get_by_role("link", name="The whole campaign as JSON").click()
    page.get_by_role("link", name="Import it").click()
    choose(page, download.value.path())
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported. You are the GM.")).to_be_visible()
    expect(page.get_by_text("Keep this page open").last).to_be_hidden()
    page.reload()
    expect(page.get_by_text("Your first try went through")).to_be_visible()
    page.get_by_role("link", name="Hand out seats").click()
    expect(page.get_by_text("Not back yet")).to_have_count(2)
    page.goto("/")
    expect(page.get_by_text("The Sunken Road")).to_have_count(2)
