"""The GM grants skill levels and attribute points, and players spend them."""

import json

import pytest

from campaigns.models import Campaign, Character, Weapon, new_id
from campaigns.sheets.points import points_of
from campaigns.sheets.totals import attack_total_of, set_attack_total, set_total, total_of
from rolls.models import Entry, Kind
from tests.campaigns.pages import filled
from tests.moves import fresh, log, newest, play, refused, roll, tap, text, version_in
from tests.open_pages import BoardPage
from tests.pages import soup, words
from tests.transfer.helpers import exported, send_campaign


def grant(group, *who, **data):
    return play(group.gm, "grant", who=[each.pk for each in who or (group.mira, group.tam)], **data)


def spend(group, *names, person=None, **data):
    skills = [group.skills[name].pk for name in names if name in group.skills]
    attributes = [group.attributes[name].pk for name in names if name in group.attributes]
    return play(
        person or group.ana, "spend_grants", group.mira, raised_skills=skills, attributes=attributes, **data
    )


def sheet(character):
    return Character.objects.values("levels", "scores", "offsets", *Character.GRANT_FIELDS).get(
        pk=character.pk
    )


def unspent(character):
    return fresh(character).levels_unspent, character.points_unspent


def level(group, name):
    return fresh(group.mira).levels.get(group.skills[name].pk, 0)


def set_guide(group, points, levels):
    Campaign.objects.update(guide_points=points, guide_levels=levels)
    group.campaign.refresh_from_db()


def marks(group, page):
    return [
        words(each)
        for each in soup(group.gm.get(page)).select("main .tag-gold, main .tag-bad, main .tag-good")
    ]


@pytest.mark.parametrize("page", ["characters", "party", "table"])
def test_only_the_gms_lists_mark_a_sheet_that_is_blank_or_over(group, page):
    set_guide(group, 4, 7)
    group.add_character("Nobody", [0, 0, 0, 0], {}, player=group.ana.member)
    group.add_character("Dragon", [9, 9, 9, 9], {}, is_npc=True)
    assert marks(group, page) == ["1 point over", "3 levels over", "Blank sheet"]
    assert "levels over" not in text(group.ana.get(page))
    grant(group, group.mira, levels=2)
    assert marks(group, page) == ["1 point over", "3 levels over", "2 to spend", "Blank sheet"]


def test_a_grant_reaches_the_open_phones_of_those_who_get_it(group, committed):
    ana, ben = BoardPage(group.ana), BoardPage(group.ben)
    with committed():
        grant(group, group.mira, levels=2, points=1)
    assert "Spend 2 skill levels and 1 attribute point" in ana.parts["part-skills-"]
    assert "Spend" not in ben.parts["part-skills-"]
    assert "Mira gains 2 skill levels and 1 attribute point" in log(group.ben)
    with committed():
        spend(group, "Climb", "Spot", "Strength")
    assert "Spend" not in ana.parts["part-skills-"]


def test_a_player_spends_while_sheets_are_locked_and_stays_within_the_guide(group):
    Campaign.objects.update(sheets_locked=True)
    set_guide(group, 5, 10)
    grant(group, levels=3, points=1)
    spend(group, "Climb", "Strength", new_skills=group.skills["Dagger"].pk)
    assert (level(group, "Climb"), level(group, "Dagger"), unspent(group.mira)) == (3, 1, (1, 0))
    assert group.attributes["Strength"].pk not in group.mira.scores
    assert not points_of(group.campaign, group.mira).is_over
    assert "Mira improves Strength, Climb and Dagger" in log(group.gm)
    assert "improves" not in log(group.ben)


def test_the_gm_spends_for_a_character_with_no_player(group):
    Character.objects.update(player=None)
    grant(group, levels=1)
    assert "Spend 1 skill level" in text(group.gm.get("pad", group.mira))
    spend(group, "Spot", person=group.gm)
    assert level(group, "Spot") == 2


def test_nobody_spends_more_than_was_granted(group):
    grant(group, levels=1)
    before, skills = sheet(group.mira), [group.skills[name].pk for name in ("Climb", "Spot")]
    too_many = tap(group.ana, "spend_grants", group.mira, raised_skills=skills)
    assert "You picked 2, and have 1 skill level to spend." in text(too_many)
    wrong_sort = tap(group.ana, "spend_grants", group.mira, attributes=group.attributes["Agility"].pk)
    assert "Pick what to raise." in text(wrong_sort)
    assert sheet(group.mira) == before
    spend(group, "Climb")
    assert "nothing left to spend" in text(
        tap(group.ana, "spend_grants", group.mira, raised_skills=skills[1])
    )
    assert level(group, "Spot") == 1


def test_a_grant_needs_something_to_give_and_a_party_member_to_get_it(group):
    for data in ({"who": group.mira.pk}, {"levels": 1}, {"levels": 1, "who": group.guard.pk}):
        assert tap(group.gm, "grant", **data).status_code == 422
    blank = group.add_character("Nobody", [0, 0, 0, 0], {})
    assert "trained skill" in refused(group.gm, "grant", who=blank.pk, every_skill="on")
    assert not Entry.objects.exists()


@pytest.mark.parametrize("levels", [1, 3])
def test_a_retry_neither_grants_nor_spends_twice(group, levels):
    granting, spending = new_id(), new_id()
    for _ in range(2):
        grant(group, levels=levels, every_skill="on", key=granting)
    for _ in range(2):
        spend(group, "Climb", key=spending)
    assert (level(group, "Climb"), unspent(group.mira)) == (4, (levels - 1, 0))
    assert Entry.objects.count() == 2


def test_two_gms_who_grant_at_once_do_not_double_the_grant_unasked(group):
    form = {"who": group.mira.pk, "levels": 1, "version": version_in(group.gm.get("grant"))}
    grant(group, levels=1)
    asked = tap(group.gm, "grant", **form)
    assert "To grant this as well" in text(asked) and unspent(group.mira) == (1, 0)
    play(group.gm, "grant", **form | {"version": version_in(asked)})
    assert unspent(group.mira) == (2, 0)


def test_a_form_left_open_while_the_gm_spends_asks_again(group):
    grant(group, levels=2)
    version = version_in(group.ana.get("spend_grants", group.mira))
    spend(group, "Climb", person=group.gm)
    stale = tap(
        group.ana, "spend_grants", group.mira, raised_skills=group.skills["Climb"].pk, version=version
    )
    assert "changed since you opened it" in text(stale)
    assert level(group, "Climb") == 3


def test_raising_every_trained_skill_raises_printed_totals_too(d20_group):
    group, mira = d20_group, d20_group.mira
    save = group.add_skill("Dexterity Save", "Dexterity", use="save")
    set_total(mira, save, 1)
    sword = Weapon(character=mira, name="Blade", skill=group.skills["Sword"])
    set_attack_total(mira, sword, 9)
    mira.save()
    set_guide(group, 5, 11)
    before = sheet(mira)
    entry = grant(group, every_skill="on")
    assert (total_of(fresh(mira), save), attack_total_of(mira, sword)) == (2, 10)
    assert (level(group, "Brawling"), unspent(mira)) == (0, (0, 0))
    assert not points_of(group.campaign, mira).is_over
    assert "The party gains +1 in every trained skill" in log(group.ben)
    play(group.gm, "take_back_growth", entry)
    assert sheet(mira) == before


def test_the_grant_form_names_those_whose_save_targets_stay_behind(group):
    group.add_spell(group.tam, "Mend", effect="heal")
    assert "save targets" not in text(group.gm.get("grant"))
    group.add_spell(group.mira, "Fire")
    assert "save targets don’t rise: edit those yourself for Mira." in text(group.gm.get("grant"))


def test_a_player_takes_a_slip_back_until_they_roll(group):
    grant(group, levels=1)
    before = sheet(group.mira)
    slip = spend(group, "Climb")
    for _ in range(2):
        play(group.ana, "take_back_growth", slip)
    assert sheet(group.mira) == before and fresh(slip).voided
    kept = spend(group, "Spot")
    roll(group, group.ana, group.mira, "Spot")
    assert "Ask the GM" in refused(group.ana, "take_back_growth", kept)
    play(group.gm, "take_back_growth", kept)
    assert sheet(group.mira) == before


def test_a_roll_that_the_gm_made_in_secret_does_not_stop_a_take_back(group):
    grant(group, levels=1)
    slip = spend(group, "Climb")
    roll(group, group.gm, group.mira, "Spot", audience="gm")
    play(group.ana, "take_back_growth", slip)
    assert level(group, "Climb") == 2


def test_taking_a_grant_back_undoes_only_as_much_spending_as_it_must(group):
    grant(group, levels=1, points=1)
    slip = grant(group, levels=2)
    spendings = [spend(group, name) for name in ("Climb", "Spot", "Sneak", "Agility")]
    group.tam.delete()
    play(group.gm, "take_back_growth", slip)
    assert [fresh(each).voided for each in spendings] == [False, True, True, False]
    assert [level(group, name) for name in ("Climb", "Spot", "Sneak")] == [3, 1, 1]
    assert (group.mira.levels_granted, unspent(group.mira)) == (1, (0, 0))


def test_taking_back_every_grant_leaves_nothing_raised(group):
    before = sheet(group.mira)
    first = grant(group, levels=1)
    spend(group, "Climb")
    second = grant(group, levels=1)
    play(group.gm, "take_back_growth", first)
    assert (level(group, "Climb"), unspent(group.mira)) == (3, (0, 0))
    play(group.gm, "take_back_growth", second)
    assert sheet(group.mira) == before


def test_a_grant_that_was_used_on_the_sheet_takes_no_older_spending_with_it(group):
    grant(group, levels=1)
    spend(group, "Climb")
    slip = grant(group, levels=1)
    form = filled(group.ana.get("sheet", group.mira))
    group.ana.post("sheet", group.mira, **form | {f"level-{group.skills['Spot'].pk}": "2"})
    play(group.gm, "take_back_growth", slip)
    assert (level(group, "Climb"), level(group, "Spot"), unspent(group.mira)) == (3, 2, (0, 0))


def test_a_level_spent_on_a_skill_that_is_gone_comes_back(group):
    grant(group, levels=1)
    spending = spend(group, "Sneak")
    gone = group.skills["Sneak"].pk
    group.gm.post("delete_skill", gone)
    play(group.ana, "take_back_growth", spending)
    assert unspent(group.mira) == (1, 0) and gone not in group.mira.levels


@pytest.mark.parametrize(("guide", "left"), [(0, 1), (8, 1), (10, 1), (11, 2), (20, 3)])
def test_levels_raised_on_the_sheet_use_up_grants_once_the_guide_is_spent(group, guide, left):
    set_guide(group, 5, guide)
    grant(group, levels=3)
    form = filled(group.ana.get("sheet", group.mira))
    group.ana.post("sheet", group.mira, **form | {f"level-{group.skills['Climb'].pk}": "4"})
    assert (level(group, "Climb"), unspent(group.mira)) == (4, (left, 0))


def test_the_recap_tells_of_a_grant_that_stands(group):
    session = roll(group, group.ana, group.mira, "Spot").session
    play(group.gm, "take_back_growth", grant(group, points=9))
    grant(group, levels=2)
    spend(group, "Climb")
    recap = text(group.ana.get("recap", session))
    assert "The party gains 2 skill levels" in recap
    assert "9 attribute points" not in recap and "improves" not in recap
    group.gm.post("delete_character", group.mira)
    assert "improves" not in text(group.gm.get("recap", session))


@pytest.mark.parametrize("move", [None, {}, {"gains": {"0" * 16: {"levels_unspent": 10**9}}}])
def test_a_file_with_a_broken_grant_is_refused(group, move):
    grant(group, levels=1)
    document = json.loads(exported(group.campaign))
    document["entries"][0]["move"] = move
    refusal = send_campaign(group.gm, json.dumps(document))
    assert refusal.status == 422 and "In “entries”, row 1: move" in refusal.text


def test_an_imported_campaign_keeps_its_grants_and_can_take_them_back(group):
    grant(group, levels=2, points=1)
    spend(group, "Climb")
    group.gm.campaign = copy = send_campaign(group.gm, exported(group.campaign)).campaign
    mira = copy.characters.get(name="Mira")
    assert unspent(mira) == (1, 1)
    play(group.gm, "take_back_growth", newest(campaign=copy, kind=Kind.GROWTH, character=None))
    assert unspent(mira) == (0, 0) and mira.levels[copy.skills.get(name="Climb").pk] == 2
    assert level(group, "Climb") == 3
