from playwright.sync_api import expect

from tests.remote_group import seat_group


def test_the_gm_finds_a_skill_and_follows_it_to_the_odds(shared_server, phone):
    group = shared_server.call(seat_group, "2d8")
    page = phone(shared_server, group.gm, viewport={"width": 320, "height": 640})
    page.goto(group.gm.url("party"))
    page.get_by_label("Find a skill").fill("spo")
    expect(page.get_by_role("rowheader")).to_have_text(["Spot"])
    page.get_by_role("link", name="Spot").click()
    general = page.get_by_role("row", name="General").get_by_role("cell")
    expect(general).to_have_text(["56.3%", "95.3%"])
    page.get_by_label("Skill or attribute").select_option(label="Strength")
    expect(general).to_have_text(["23.4%", "56.3%"])
    page.get_by_role("link", name="NPCs").click()
    expect(general).to_have_text(["43.8%"])
    assert page.evaluate("document.documentElement.scrollWidth") == 320
