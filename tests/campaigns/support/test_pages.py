"""What holds for every page of a campaign's management."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Attribute, Campaign, Character, Member, Skill, Weapon
from campaigns.skills.catalog import catalog_changed
from campaigns.support.limits import MAX_SKILLS
from tests.campaigns.pages import filled, fresh
from tests.pages import soup, words

# By what each takes after the campaign. A "!" marks those that only take a POST.
FOR_GM = {
    None: "manage delete_campaign members new_npc skills new_skill skill_group attributes "
    "!archive_campaign !restore_campaign !replace_invite",
    "member": "member remove_member !seat_link !cancel_seat_link !promote_member !demote_member",
    "character": "delete_character !duplicate_character",
    "skill": "skill delete_skill !retire_skill !restore_skill",
    "attribute": "attribute delete_attribute",
}
FOR_PLAYERS = {
    None: "characters choose_character new_character own_seat",
    "character": "sheet new_weapon !retire_character !restore_character !give_back_character",
}


def routes(*tables):
    return [(name, takes) for table in tables for takes, names in table.items() for name in names.split()]


EVERY = routes(FOR_GM, FOR_PLAYERS)
PAGES = [route for route in EVERY if not route[0].startswith("!")]


def visit(client, group, name, takes, rows_of=None):
    source = rows_of or group
    rows = {
        "member": source.ben.member,
        "character": source.mira,
        "skill": source.skills["Climb"],
        "attribute": source.attributes["Agility"],
    }
    url = group.gm.url(name.lstrip("!"), *([rows[takes]] if takes else []))
    return client.post(url) if name.startswith("!") else client.get(url)


def test_ids_from_another_campaign_are_refused_even_to_its_gm(group, other):
    other.campaign.members.create(user=group.gm.user, name="Both", is_gm=True)
    for name, takes in EVERY:
        if takes:
            # A deletion takes a row that it can't find for deleted, and leads to its list.
            status = 302 if name.startswith(("delete_", "!give_back")) else 404
            assert visit(group.gm.client, group, name, takes, rows_of=other).status_code == status, name
    free = other.add_character("Wren", [0] * 4, {})
    group.ana.post("claim_character", free)
    assert fresh(free).player is None


def test_markup_in_names_stays_text(group):
    markup = '"><blink>{{ 7|add:7 }}{0}'
    group.add_character("Wren", [0] * 4, {}).weapons.create()
    group.mira.weapons.create()
    for model in (Campaign, Member, Character, Skill, Attribute, Weapon):
        model.objects.update(name=markup)
    Skill.objects.update(group=markup)
    catalog_changed(group.campaign)
    for route in PAGES:
        # Only a player is offered the free characters.
        viewer = group.ana if route[0] == "choose_character" else group.gm
        page = visit(viewer.client, group, *route)
        assert page.status_code == 200 and not soup(page).blink, route
        assert "{{ 7|add:7 }}" in page.text


def grow(group, skills, characters):
    strength, campaign = group.attributes["Strength"], group.campaign
    Skill.objects.bulk_create(
        Skill(campaign=campaign, name=f"Skill {n}", primary=strength, group=f"G{n % 9}")
        for n in range(skills)
    )
    catalog_changed(campaign)
    for n in range(characters):
        player = campaign.members.create(name=f"Player {n}") if n % 3 == 0 else None
        campaign.characters.create(name=f"Hero {n}", player=player, is_npc=n % 3 == 1, retired=n % 5 == 4)
        group.mira.weapons.create(name=f"Weapon {n}", skill=group.skills["Sword"])


def test_query_counts_stay_flat(group):
    def counts():
        found = {}
        for route in PAGES:
            visit(group.gm.client, group, *route)
            with CaptureQueriesContext(connection) as queries:
                visit(group.gm.client, group, *route)
            found[route] = len(queries)
        return found

    grow(group, 1, 3)
    small = counts()
    grow(group, 60, 30)
    assert counts() == small


@pytest.mark.parametrize("skills", [1, MAX_SKILLS - 7])
def test_every_level_of_the_largest_sheet_is_saved_in_one_update(group, skills):
    grow(group, skills, 0)
    form = filled(group.ana.get("sheet", group.mira))
    form |= {f"level-{pk}": 9 for pk in group.campaign.skills.values_list("pk", flat=True)}
    with CaptureQueriesContext(connection) as queries:
        assert group.ana.post("sheet", group.mira, **form).status_code == 302
    assert list(fresh(group.mira).levels.values()) == [9] * (skills + 7)
    assert len(queries) < 25


@pytest.mark.parametrize("junk", ["", "\0", "9" * 5000, "-1", "%&=\n\u202e"])
def test_junk_in_every_field_is_refused_or_saved_but_never_a_crash(group, junk):
    group.add_character("Wren", [0] * 4, {})
    for route in PAGES:
        page = visit(group.gm.client, group, *route)
        names = {field["name"] for field in soup(page).select("form [name]")} - {"csrfmiddlewaretoken"}
        if names - {"key"}:
            reply = group.gm.client.post(page.request["PATH_INFO"], dict.fromkeys(names, junk))
            assert reply.status_code in (302, 422), route


@pytest.mark.parametrize("cast", ["group", "d20_group"])
def test_five_tabs_lead_to_every_page_of_manage(request, cast):
    gm = request.getfixturevalue(cast).gm
    tabs = soup(gm.get("manage")).select("nav.tabs a")
    assert [words(tab) for tab in tabs] == ["Settings", "Members", "Characters", "Skills", "Files"]
    found = []
    for tab in tabs:
        for link in soup(gm.client.get(tab["href"])).select("nav.subtabs a") or [tab]:
            page = soup(gm.client.get(link["href"]))
            marked = [words(each) for each in page.select("main nav [aria-current]")]
            assert marked == ([words(tab)] if link is tab else [words(tab), words(link)])
            found.append(words(page.h1))
    assert {"House rules", "Table screen", "Attributes"} < set(found)


def test_the_menu_has_six_entries_and_history_holds_sessions_and_statistics(group):
    menus = [
        [words(link) for link in soup(each.get("party")).select("#menu a")] for each in (group.gm, group.ana)
    ]
    assert menus == [
        ["Table", "Prep", "Party", "History", "Rules", "Manage"],
        ["Table", "Party", "History", "Rules", "Campaigns", "Account"],
    ]
    assert soup(group.gm.get("manage")).select_one(f"main a[href='{reverse('account')}']")
    tabs = soup(group.ana.get("history")).select("nav.tabs a")
    assert [words(tab) for tab in tabs] == ["Log", "Sessions", "Statistics"]
    for tab in tabs:
        assert words(soup(group.ana.client.get(tab["href"])).select_one("nav.tabs [aria-current]")) == words(
            tab
        )
