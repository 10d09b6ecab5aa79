"""Open pages are sent the parts of their board that changed, and so stay as a fresh load would be."""

from itertools import count

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, new_id
from rolls.log.live import topics
from rolls.log.live.hub import hub
from rolls.rules.dice import RandomDice
from rolls.table import rendering
from tests.campaigns.pages import filled
from tests.conditions.giving import BLESSING, give
from tests.counters.sheets import SLOTS
from tests.fights.brawl import Brawl
from tests.moves import call, challenge, end_fight, newest, next_round, play, roll, start_fight, this_round
from tests.open_pages import AwayPage, BoardPage
from tests.secrets.test_random_play import Battlefield, Table, seeded
from tests.spells.casters import Casters

pytestmark = pytest.mark.usefixtures("new_hub")


def open_pages(group):
    at_the_table = [(person, BoardPage) for person in (group.gm, group.ana, group.ben)]
    return {(person, kind): kind(person) for person, kind in [*at_the_table, (group.ana, AwayPage)]}


def assert_as_fresh(pages, step):
    for (viewer, kind), page in pages.items():
        if not page.is_open:
            pages[viewer, kind] = page = kind(viewer)
        assert page.parts == kind(viewer, poll="").parts, (step, viewer.member.name, kind)


@pytest.mark.parametrize(
    ("kind", "ruleset", "seed"),
    [(Table, "2d8", 4), (Table, "d20", 6), (Battlefield, "2d8", 1), (Battlefield, "d20", 2)],
)
def test_after_every_move_a_board_is_as_a_fresh_one_would_be(db, monkeypatch, committed, kind, ruleset, seed):
    table = seeded(kind, ruleset, seed, monkeypatch)
    pages = open_pages(table)
    for step in range(70):
        person, name, args, data = table.move(late=step > 60)
        with committed():
            status = person.post(name, *args, key=new_id(), **data).status_code
        if status in (204, 302):
            assert_as_fresh(pages, (step, name))


def play_beside_open_boards(script, group, committed):
    """Take a generator's moves one by one, and compare the boards after each."""
    pages = open_pages(group)
    for step in count():
        with committed():
            made = next(script, "the end")
        if made == "the end":
            break
        assert getattr(made, "status_code", 200) < 400, step
        assert_as_fresh(pages, step)


def test_so_it_is_after_the_moves_that_random_play_leaves_out(group, committed, dice):
    gm, ana, mira, climb = group.gm, group.ana, group.mira, group.skills["Climb"]

    def moves():
        yield Client().post(f"/join/{group.campaign.invite_token}/", {"name": "Cleo"})
        yield Client().post(f"/join/{group.campaign.invite_token}/ask/", {"name": "Ben"})
        yield gm.post("replace_invite")
        yield roll(group, ana, mira, "Climb", target=30)
        yield play(ana, "free_roll", mira, formula="d6")
        yield (slip := roll(group, gm, mira, "Climb", target=30))
        yield play(gm, "hide", slip)
        yield (wall := call(group, "Climb", mira, mode="obstacle", target=30))
        yield play(gm, "let_try", wall, group.tam)
        yield play(gm, "tactics", number=2)
        yield (chase := challenge(group, "Climb", "Spot", no_repeat="on", goal=9, max_failures=9))
        yield (lift := call(group, mode="strength", target=30, challenge=chase.pk))
        yield call(group, mode="strength", target=30, challenge=chase.pk)
        yield play(ana, "roll_strength", lift, mira)
        yield play(ana, "attempt", chase, mira, climb)
        yield (talk := challenge(group, "Climb", "Spot", order="turns", goal=9))
        yield play(ana, "attempt", talk, mira, climb)
        yield play(group.ben, "help_challenge", talk, group.tam)
        yield play(ana, "propose_skill", talk, mira, subject=group.skills["Sneak"].pk)
        yield play(gm, "allow_skill", talk, group.skills["Sneak"], target=9)
        yield play(gm, "award", talk, advantage=1)
        yield play(ana, "attempt", talk, mira, climb)
        yield play(gm, "next_turn", talk, turn=2)
        yield play(gm, "award", talk, progress=1)
        yield (passed := play(ana, "pass_turn", talk, mira))
        yield play(gm, "away", group.tam)
        yield play(group.ben, "away", group.tam, here="on")
        yield ana.post("new_character", name="Wren")
        yield group.ben.post("retire_character", group.tam)
        yield gm.post("restore_character", group.tam)
        yield play(gm, "take_back", passed)
        yield (ending := play(gm, "lose_challenge", talk))
        yield play(gm, "take_back", ending)
        yield play(gm, "start_fight")
        yield play(gm, "declare", group.tam)
        yield gm.post("archive_campaign")

    play_beside_open_boards(moves(), group, committed)


def test_so_it_is_after_grants_and_changes_of_the_guide(group, committed):
    gm, ana, mira, brawling = group.gm, group.ana, group.mira, group.skills["Brawling"]

    def moves():
        yield call(group, "Brawling", mira, target=11)
        yield challenge(group, "Brawling")
        yield gm.post("manage", **filled(gm.get("manage")) | {"guide_points": 4, "guide_levels": 7})
        yield (granted := play(gm, "grant", levels=2, every_skill="on", who=[mira.pk, group.tam.pk]))
        yield (spent := play(ana, "spend_grants", mira, new_skills=brawling.pk))
        yield play(ana, "take_back_growth", spent)
        yield play(gm, "spend_grants", mira, new_skills=brawling.pk)
        yield play(gm, "take_back_growth", granted)

    play_beside_open_boards(moves(), group, committed)


def test_so_it_is_after_each_move_of_a_fight(db, committed, monkeypatch):
    monkeypatch.setattr(RandomDice, "roll", lambda _, sides: (4,) * len(sides))
    brawl = Brawl("2d8")
    gm, ana, mira, tam, goblin = brawl.gm, brawl.ana, brawl.mira, brawl.tam, brawl.goblin

    def moves():
        yield roll(brawl, ana, mira, "Climb", target=30)
        yield start_fight(brawl, {goblin: 1}, actions=2, unseen="on")
        yield play(gm, "correct", newest(kind="initiative"), flat=3)
        yield play(ana, "declare", mira, actions=2)
        yield play(gm, "declare_rest")
        yield (blow := brawl.attack(goblin, tam, target=30))
        yield play(gm, "correct", blow, target=3)
        yield play(gm, "apply_damage", brawl.damage(blow))
        yield play(gm, "take_back_health", newest(kind="health"))
        yield play(gm, "set_unseen", goblin)
        yield (hit := brawl.attack(goblin, mira, target=3))
        yield brawl.damage(hit)
        yield play(gm, "void", hit)
        yield (miss := brawl.attack(mira, goblin))
        yield play(ana, "late_hero", miss)
        yield play(ana, "decline_damage", miss)
        yield play(brawl.ben, "change_health", tam, amount=8)
        yield play(gm, "mark_down", tam, up="on")
        yield play(gm, "rest", long="on")
        for character in (tam, goblin):
            yield gm.post("sheet", character, **filled(gm.get("sheet", character)) | {"health": 0})
        yield play(gm, "move_marker", round=this_round(), at=4)
        yield brawl.finish(mira, 4)
        yield play(gm, "take_out", mira)
        yield play(gm, "mark_down", mira)
        yield play(gm, "mark_down", mira, up="on")
        yield play(ana, "declare", mira)
        yield play(gm, "set_unseen", goblin, unseen="on")
        yield next_round(brawl)
        yield play(gm, "take_back_round", round=this_round())
        yield end_fight(brawl)

    play_beside_open_boards(moves(), brawl, committed)


def test_so_it_is_after_spells_conditions_counters_and_death_saves(db, committed, monkeypatch):
    monkeypatch.setattr(RandomDice, "roll", lambda _, sides: (4,) * len(sides))
    table = Casters("d20")
    gm, ana, ben, mira, tam, goblin = table.gm, table.ana, table.ben, table.mira, table.tam, table.goblin
    Campaign.objects.update(house_rules={"dying": True, "advantage": True})

    def moves():
        yield ana.post("new_counter", mira, name=SLOTS.name, full=3, rest="long")
        yield play(ana, "step_counter", mira, SLOTS.key, take="on")
        yield play(ben, "change_health", tam, amount=8)
        yield play(ben, "death_save", tam, saves_seen=0)
        yield start_fight(table, {goblin: 1})
        yield play(gm, "declare_rest")
        yield give(table, mira, goblin, **BLESSING, lasts=1)
        yield play(ana, "finish_action", mira, round=this_round(), at=7)
        yield (death_save := play(ben, "death_save", tam, saves_seen=1))
        yield (curse := table.cast(goblin, "Hex", mira))
        yield give(table, mira, pick="paralysed", lasts=1)
        yield (save := table.save(curse, mira))
        yield play(gm, "void", save)
        yield play(gm, "void", death_save)
        yield play(gm, "move_fighter", goblin, round=this_round(), before=tam.pk)
        yield next_round(table)
        yield (healing := table.cast(mira, "Mend", friend=tam.pk))
        yield play(gm, "correct", healing, flat=1)
        yield (fire := table.cast(mira, "Fire", goblin, tam))
        yield play(gm, "change_share", fire, goblin, share="double")
        yield play(gm, "apply_roll", fire, sort="temporary", to=mira.pk)
        yield play(gm, "hide", fire, audience="gm")
        yield play(gm, "void", fire)
        yield play(gm, "void", healing)
        last_round = this_round()
        yield end_fight(table)
        yield play(gm, "rest")
        yield play(gm, "reopen_fight", round=last_round)
        yield play(gm, "take_back_health", newest(kind="health"))

    play_beside_open_boards(moves(), table, committed)


def test_an_answer_sends_the_gm_one_row_and_the_others_only_its_card(group, committed, dice):
    play(group.gm, "note", text="Dusk")
    roll(group, group.ben, group.tam, "Spot")
    asked = call(group, "Climb", difficulty=11)
    gm, ana, ben = map(BoardPage, (group.gm, group.ana, group.ben))
    dice(7, 7)
    with committed():
        play(group.ana, "answer", asked, group.mira)
    assert gm.changed == [f"row-{asked.pk}-{group.mira.pk}"]
    assert ana.changed == [f"part-call-{asked.pk}"]
    assert (ben.changed, ben.names[-1]) == ([], "entry")


def test_an_attempt_sends_the_others_only_the_progress(group, committed, dice):
    chase = challenge(group, "Climb", goal=9, order="turns")
    gm, ben = map(BoardPage, (group.gm, group.ben))
    with committed():
        play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    assert (gm.changed, ben.changed) == ([f"tracks-{chase.pk}"], [f"gist-{chase.pk}", f"tracks-{chase.pk}"])


def test_each_player_gets_the_order_as_they_may_read_it(db, dice):
    brawl = Brawl("2d8")
    brawl.begin(dice)
    dice(2, 3)
    attack = brawl.attack(brawl.mira, brawl.goblin)
    open_boards = [BoardPage(person).stream.open_board for person in (brawl.ana, brawl.ben)]

    def told_of_the_sabre():
        rendered = rendering.render_boards(
            brawl.campaign.pk, [(each, [topics.ROUND]) for each in open_boards]
        )
        return ["Sabre" in drawing.parts["part-round-"] for _, [drawing] in rendered]

    assert told_of_the_sabre() == [True, True]
    play(brawl.gm, "hide", attack, audience="private")
    assert told_of_the_sabre() == [True, False]


def test_an_attempt_ends_the_offer_on_the_attempt_before(group, committed, dice):
    chase, climb = challenge(group, "Climb", goal=9, max_failures=9), group.skills["Climb"]
    dice(1, 2, 7)
    play(group.ana, "attempt", chase, group.mira, climb)
    ana = BoardPage(group.ana)
    [offer] = [name for name in ana.parts if name.startswith("part-offer")]
    with committed():
        play(group.ben, "attempt", chase, group.tam, climb)
    assert offer not in ana.parts


def test_a_part_that_is_as_it_was_is_not_sent_again(group, committed):
    challenge(group, "Climb")
    ana = BoardPage(group.ana)
    with committed():
        play(group.gm, "hero_points", group.mira)
    assert ana.changed == ["part-status-"]


def test_what_is_pending_is_read_once_for_the_whole_table(group):
    call(group, "Climb", difficulty=11)
    open_boards = [BoardPage(person).stream.open_board for person in (group.gm, group.ana, group.ben)]
    with CaptureQueriesContext(connection) as queries:
        assert (
            len(list(rendering.render_boards(group.campaign.pk, [(each, ["call"]) for each in open_boards])))
            == 3
        )
    assert sum("rolls_part" in query["sql"] for query in queries) == 1


def test_the_players_parts_are_posted_together_before_the_gms(group, committed, monkeypatch):
    gm, ana, ben = (BoardPage(person).stream for person in (group.gm, group.ana, group.ben))
    posts = []
    monkeypatch.setattr(
        hub.updates, "_post", lambda deliveries: posts.append({stream for stream, _ in deliveries})
    )
    with committed():
        call(group, "Climb")
    assert list(filter(None, posts)) == [{ana, ben}, {gm}]


def test_a_board_that_shows_no_call_or_challenge_reads_none_to_redraw_them(group):
    orders = [(BoardPage(group.ana).stream.open_board, [topics.CALLS, topics.CHALLENGES])]
    with CaptureQueriesContext(connection) as queries:
        list(rendering.render_boards(group.campaign.pk, orders))
    assert [query["sql"] for query in queries if "rolls_" in query["sql"]] == []


def test_offers_read_no_whole_strikes_while_none_is_owed(group):
    orders = [(BoardPage(group.ana).stream.open_board, [topics.OFFERS])]
    with CaptureQueriesContext(connection) as queries:
        list(rendering.render_boards(group.campaign.pk, orders))
    assert not any('"rolls_strike"."foe_id"' in query["sql"] for query in queries)


def test_a_board_that_cannot_be_rendered_has_its_page_reconnect(group, committed, monkeypatch, caplog):
    ana = BoardPage(group.ana)
    monkeypatch.setattr(rendering, "_stale_sections", None)
    with committed():
        call(group, "Climb")
    assert not ana.is_open
    assert "Could not update" in caplog.text


def test_a_page_that_polls_holds_no_stream(group):
    asked = call(group, "Climb")
    page = BoardPage(group.ana, poll="")
    assert (page.stream, page.names[-2:]) == (None, ["board", "ready"])
    assert f"part-call-{asked.pk}" in page.parts
