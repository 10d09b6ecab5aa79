from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from campaigns.models import Character, Weapon
from rolls.fixes.services import add_hero_die, void
from rolls.health.services import mark
from rolls.models import Entry
from rolls.party.services import change_hero_points
from rolls.sessions.episodes import FIRST_STEPS, LAST_STEPS
from rolls.sessions.recap import MAX_CARDS
from tests import moves
from tests.fights.brawl import Brawl
from tests.history.evening import (
    attempt,
    body,
    challenge,
    check,
    ids,
    next_session,
    note,
    play,
    repeat,
    shown,
)
from tests.house_rules import play_with
from tests.pages import soup, words
from tests.sessions.story import end, scene, told


def fight(group, dice):
    """Mira fells the guard with one blow."""
    Character.objects.filter(pk=group.guard.pk).update(health=3, defence=1)
    sabre = Weapon.objects.create(character=group.mira, skill=group.skills["Sword"], name="Sabre")
    moves.start_fight(group, {group.guard: 1})
    moves.play(group.gm, "declare_rest")
    dice(5, 6, 4)
    hit = moves.play(group.ana, "attack", group.mira, foe=group.guard.pk)
    moves.play(group.ana, "damage", group.mira, sabre, hit)
    return moves.result(moves.newest(kind="damage")).total


def test_a_recap_is_the_evening_in_order(group, dice):
    note(group.ben, "We owe the ferryman")
    session = scene(group, "The gorge", "Wind *howls*.").session
    gorge = moves.challenge(group, "Climb", "Spot", description="A rope bridge", win_text="Across!")
    moves.play(group.ben, "help_challenge", gorge, group.tam)
    for faces, said in [((6, 6), "Hand over hand"), ((2, 2), ""), ((7, 6), "")]:
        dice(*faces)
        moves.play(group.ana, "attempt", gorge, group.mira, group.skills["Climb"], words=said)
    scene(group, "The vault")
    vault = moves.call(group, "Pick Locks", group.mira, mode="obstacle", target=9, reason="The iron door")
    dice(5, 5)
    moves.play(group.ana, "answer", vault, group.mira)
    scene(group, "The vault")
    damage = fight(group, dice)
    moves.end_fight(group)
    check(group, group.ben, group.tam, "Spot", (8, 8))
    check(group, group.ben, group.tam, "Spot", (4, 5))
    next_session(group)
    note(group.ben, "Next week")

    *story, fought, fluke = told(group.ana, session)
    assert story == [
        "Ben We owe the ferryman ✎",
        "The gorge",
        "Challenge Won The chase A rope bridge Tam helps with the next attempt Mira tries Climb: success "
        "Hand over hand Mira tries Climb: failure Mira tries Climb: success "
        "Successes: 2 of 2. Failures: 1. Across! The whole challenge",
        "The vault",
        "Obstacle Overcome The iron door Mira tries Pick Locks: success Mira made it, after 1 try.",
    ]
    assert fought.startswith("Fight Guard, Mira")
    assert fought.endswith(
        f"The fight ends after 1 round. The hardest blow: Mira’s Sabre damage, {damage}. Down: Guard."
    )
    assert fluke.startswith("Tam Spot 8 8")
    assert soup(group.ana.get("recap", session)).select_one(".read-aloud em").text == "howls"


def test_it_has_naturals_and_hero_points_but_nothing_void(group):
    session = next_session(group)
    naturals = [check(group, group.ben, group.tam, "Spot", dice) for dice in [(1, 1), (8, 8)]]
    play(group.gm, void, entry_id=check(group, group.ben, group.tam, "Spot", (8, 8)).pk)
    award = play(group.gm, change_hero_points, character=group.tam, change=1)
    rescued = check(group, group.ana, group.mira, "Climb", (2, 2))
    play(group.ana, add_hero_die, [9], entry_id=rescued.pk)
    page = group.ana.get("recap", session)
    assert shown(page) == ids(*naturals, award, rescued)
    assert [words(figure) for figure in soup(page).select(".figures dd")] == ["3", "2 of 3", "1"]


def test_a_critical_that_a_hidden_target_hides_is_neither_told_nor_counted(d20_group, dice):
    group = play_with(d20_group, criticals="degrees")
    asked = moves.call(group, "Climb", group.mira, target=5, hidden_target="on")
    dice(17)
    roll = moves.play(group.ana, "answer", asked, group.mira)
    repeat(roll, MAX_CARDS["natural"])
    hers, theirs = (person.get("recap", roll.session) for person in (group.ana, group.gm))
    assert (shown(hers), "more that would belong" in hers.text) == ([], False)
    assert (len(shown(theirs)), "more that would belong" in theirs.text) == (MAX_CARDS["natural"], True)


def test_it_has_a_contests_outcome_once_that_is_revealed(group, dice):
    contest = moves.call(group, "Climb", group.mira, group.tam, mode="contest")
    dice(4, 5, 3)
    session = moves.play(group.gm, "roll_rest", contest).session
    assert told(group.ana, session) == []
    outcome = moves.play(group.gm, "reveal_call", contest)
    assert shown(group.ana.get("recap", session)) == ids(outcome)


def test_each_evening_has_its_own_totals_of_a_challenge(group):
    first, gorge = next_session(group), challenge(group, goal=2, max_failures=3)
    attempt(group, gorge, (6, 6))
    assert "Still pending" in told(group.ana, first)[0]
    second = next_session(group)
    for dice in [(2, 2), (6, 6)]:
        attempt(group, gorge, dice)
    [earlier], [later] = told(group.ana, first), told(group.ana, second)
    assert earlier.startswith("Challenge Won later Cross the gorge Mira tries Climb: success Successes: 1 of")
    assert "Failures: 0 of 3." in earlier
    assert later.startswith("Challenge Won Cross")
    assert "Successes: 2 of 2. Failures: 1 of 3." in later


def test_a_challenge_is_closed_on_the_evening_that_closed_it(group):
    first, gorge = next_session(group), challenge(group)
    second = next_session(group)
    moves.play(group.gm, "close_challenge", gorge)
    assert told(group.ana, first)[0].startswith("Challenge Closed later Cross")
    assert told(group.ana, second)[0].startswith("Challenge Closed Cross")


def test_a_fight_over_two_evenings_shows_in_both(group, dice):
    fight(group, dice)
    first = end(group)
    second = moves.next_round(group).session
    moves.end_fight(group)
    assert "Not over" in told(group.ana, first)[0]
    assert "It got as far as round 1." in told(group.ana, first)[0]
    [later] = [each for each in told(group.ana, second) if each.startswith("Fight")]
    assert "The fight ends after 2 rounds." in later
    assert "hardest" not in later


def test_a_fight_that_is_ended_after_its_session_is_over_unless_someone_fought_on(group, dice):
    fight(group, dice)
    first = end(group)
    moves.end_fight(group)
    assert told(group.ana, first)[0].startswith("Fight Guard, Mira")
    assert "The fight ends after 1 round." in told(group.ana, first)[0]

    next_session(group)
    moves.start_fight(group, {group.guard: 1})
    second = end(group)
    moves.play(group.gm, "declare_rest")
    moves.end_fight(group)
    assert "Not over" in told(group.ana, second)[0]


def test_who_is_down_does_not_depend_on_the_words_of_the_news(group, dice):
    fight(group, dice)
    session = moves.newest().session
    Entry.objects.filter(what="is down").update(what="falls")
    assert told(group.ana, session)[0].endswith("Down: Guard.")
    moves.play(group.gm, "void", moves.newest(kind="damage"))
    assert "Down" not in told(group.ana, session)[0]


def test_the_hardest_blow_gives_no_hidden_critical_away(db, dice):
    brawl = play_with(Brawl("d20"), criticals="degrees")
    brawl.begin(dice)
    dice(18, 2)
    session = brawl.damage(brawl.attack(brawl.mira, brawl.goblin)).session
    for view in ("recap", "session_chat", "session_markdown"):
        page = brawl.ana.get(view, session)
        assert "Sabre damage, 2" in (body(page) if page.streaming else page.text)
    assert "Sabre damage, 2" in brawl.gm.get("session_chat", session).text
    assert "Sabre damage, 4" in brawl.gm.get("recap", session).text


def test_an_unseen_foe_is_in_the_gms_recap_alone(group):
    session = moves.start_fight(group, {group.guard: 1}, unseen="on").session
    play(group.gm, mark, character=group.guard, state="down")
    assert told(group.gm, session)[0].endswith("Down: Guard.")
    assert ["Guard" in told(person, session)[0] for person in (group.gm, group.ana)] == [True, False]


def test_a_long_evening_is_bounded_and_still_told_to_its_end(group):
    session, gorge = next_session(group), challenge(group, goal=9)
    repeat(attempt(group, gorge, (2, 2)), 500)
    repeat(check(group, group.ben, group.tam, "Spot", (8, 8)), 1500)
    notes = repeat(note(group.ana, "Again"), 100)
    page = group.ana.get("recap", session)
    assert len(shown(page)) == MAX_CARDS["natural"] + MAX_CARDS["note"]
    assert shown(page)[-1] == notes[-1].pk
    assert len(soup(page).select(".episode-steps li")) == FIRST_STEPS + 1 + LAST_STEPS
    assert "has 1,512 more" in words(soup(page).main)


def test_the_markdown_file_tells_the_story_and_then_the_log(group):
    session = scene(group, "The *gorge*", "Wind *howls*.\n<img src=x> ![a](//a.test)\n```\nopen").session
    group.gm.post("edit_session", session, summary="We **won**")
    attempt(group, challenge(group, "<b>Cross</b>", goal=1), (6, 6))
    note(group.gm, "The butler", "gm")
    file = body(group.gm.get("session_markdown", session))
    page = BeautifulSoup(MarkdownIt("commonmark").render(file), "html.parser")
    assert [each.text for each in page.select("h2")] == ["The *gorge*", "The full log"]
    assert [each.text for each in page.select("strong, em")][:3] == [
        "won",
        "howls",
        "Challenge: <b>Cross</b>",
    ]
    assert page.li.text == "Mira tries Climb: success"
    assert (page.img, page.b, "butler" in file) == (None, None, False)
    assert len(page.select("ul")[-1].select("li")) == Entry.objects.count() - 1
    with_secrets = body(group.gm.get("session_markdown", session, secrets=1))
    assert "(GM only)\n\n> The butler" in with_secrets.partition("The full log")[0]
