"""A call's texts for success and for failure: who gets one, when, and what becomes of it."""

import pytest

from campaigns.models import Character, new_id
from rolls.log.entries import open_session_id
from rolls.models import Call, Cue, Entry, Kind
from tests.moves import board, call, log, newest, play, refused, roll, tap, text
from tests.pages import soup
from tests.prep.making import launch, prepare_call, scene
from tests.sessions.story import end as end_session
from tests.sessions.story import let_pass, sessions_of
from tests.table.test_rendering import play_beside_open_boards
from tests.transfer.helpers import exported, rows_of, send_campaign

KEY, NOISE = "A key lies under the mat", "The dog wakes"
HIT, MISS = (6, 7), (2, 3)


@pytest.fixture
def ask(group):
    Character.objects.filter(pk=group.mira.pk).update(hero_points=1)
    Character.objects.filter(pk=group.tam.pk).update(hero_points=0)

    def ask(*who, skill="Spot", **data):
        return call(group, skill, *who, **{"target": 15, "win_text": KEY, "lose_text": NOISE, **data})

    return ask


@pytest.fixture
def answer(group, dice):
    def answer(asked, character, faces):
        dice(*faces)
        play(group.ana if character == group.mira else group.ben, "answer", asked, character)
        return newest(kind=Kind.CHECK)

    return answer


def readers(group, words):
    """Name those who find the words. The log, the search and the download must agree."""
    found = set()
    for name in ("gm", "ana", "ben"):
        person = getattr(group, name)
        pages = [
            person.get("log"),
            person.get("history", q=words.split()[1]),
            person.get("history_csv", secrets="on"),
        ]
        has_words, *others = (words in b"".join(page).decode() for page in pages)
        assert others == [has_words, has_words], name
        found |= {name} if has_words else set()
    return found


ALL = {"gm", "ana", "ben"}


@pytest.mark.parametrize(
    ("audience", "expected"), [("everyone", ALL), ("private", {"gm", "ana"}), ("gm", {"gm"})]
)
def test_a_success_reveals_its_text_to_the_rolls_audience(group, ask, answer, audience, expected):
    answer(ask(group.mira, audience=audience), group.mira, HIT)
    assert (readers(group, KEY), readers(group, NOISE)) == (expected, set())


def test_a_failure_with_no_point_to_spend_reveals_its_text_at_once(group, ask, answer):
    answer(ask(group.tam), group.tam, MISS)
    assert (readers(group, KEY), readers(group, NOISE)) == (set(), ALL)


def test_comments_are_cut_and_a_text_of_only_comments_is_no_clue(group, ask, answer):
    asked = ask(group.mira, group.tam, win_text=f"{KEY} %%the miller%%", lose_text="%%the miller%%")
    answer(asked, group.mira, HIT)
    answer(asked, group.tam, MISS)
    assert [each.text for each in Entry.objects.filter(kind=Kind.CLUE)] == [KEY]


def test_a_share_tells_the_text_but_not_the_roll_and_can_be_taken_back(group, ask, answer):
    spot = answer(ask(group.mira, audience="private"), group.mira, HIT)
    clue = newest(kind=Kind.CLUE)
    assert tap(group.ben, "share_clue", clue).status_code == 404
    shared = play(group.ana, "share_clue", clue)
    assert play(group.ana, "share_clue", clue) == shared
    assert readers(group, KEY) == ALL
    assert "Mira shares" in log(group.ben)
    assert "Spot" not in log(group.ben)
    assert group.ben.get("entry", spot).status_code == 404
    assert tap(group.ben, "take_back_clue", shared).status_code == 403
    play(group.ana, "take_back_clue", shared)
    assert readers(group, KEY) == {"gm", "ana"}
    play(group.ana, "share_clue", shared)
    play(group.gm, "hide", spot, audience="gm")
    assert readers(group, KEY) == {"gm"}


def test_the_gms_share_of_a_secret_roll_names_nobody(group, ask):
    ask(group.mira, audience="secret", lose_text=KEY)
    play(group.gm, "share_clue", newest(kind=Kind.CLUE))
    assert "The GM shares" in log(group.ben)
    assert "Mira" not in log(group.ben)


ENDS_OF_THE_WAIT = {
    "turned down": lambda g, slip: play(g.ana, "decline_hero", slip),
    "the GM goes on": lambda g, slip: play(g.gm, "show_held_clue", newest(kind=Kind.HELD_CLUE)),
    "another roll": lambda g, slip: roll(g, g.ana, g.mira, "Climb"),
    "cancelled": lambda g, slip: play(g.gm, "cancel_call", slip.call),
    "the session ends": lambda g, slip: end_session(g),
    "the point is taken": lambda g, slip: play(g.gm, "hero_points", g.mira, take="on"),
    "she is away": lambda g, slip: play(g.gm, "away", g.mira, away="on"),
    "she is down": lambda g, slip: play(g.gm, "mark_down", g.mira, mark="down"),
    "the point falls short": lambda g, slip: play(g.ana, "late_hero", slip),
}


@pytest.mark.parametrize("end", ENDS_OF_THE_WAIT)
def test_a_failures_text_waits_for_the_hero_point_whatever_the_margin(group, ask, answer, end):
    slip = answer(ask(group.mira, group.tam, target=90, hidden_target="on"), group.mira, MISS)
    assert readers(group, NOISE) == {"gm"}
    ENDS_OF_THE_WAIT[end](group, slip)
    assert readers(group, NOISE) == ALL
    assert not newest(kind=Kind.HELD_CLUE)
    refused(group.ana, "late_hero", slip)


@pytest.mark.parametrize("comes_first", ["Last time", "a roll"])
def test_a_text_that_was_held_when_its_session_lapsed_is_shown_in_that_session(
    group, ask, answer, comes_first
):
    slip = answer(ask(group.mira), group.mira, MISS)
    group.ben.get("last_time")
    assert readers(group, NOISE) == {"gm"}
    let_pass(days=7)
    if comes_first == "a roll":
        roll(group, group.ana, group.mira, "Climb")
    assert NOISE in text(group.ben.get("last_time"))
    assert readers(group, NOISE) == ALL
    assert sessions_of(newest(kind=Kind.CLUE)) == [1]
    assert open_session_id(group.campaign.pk) != slip.session_id
    refused(group.ana, "late_hero", slip)


def test_last_time_leaves_a_text_of_tonight_held(group, ask, answer):
    roll(group, group.ben, group.tam, "Climb")
    let_pass(days=7)
    answer(ask(group.mira, audience="private"), group.mira, MISS)
    group.ana.get("last_time")
    roll(group, group.ben, group.tam, "Climb")
    group.ana.get("last_time")
    assert readers(group, NOISE) == {"gm"}


def test_a_point_that_saves_the_roll_earns_only_the_other_text(group, ask, answer, dice):
    slip = answer(ask(group.mira), group.mira, MISS)
    dice(10)
    play(group.ana, "late_hero", slip)
    assert (readers(group, KEY), readers(group, NOISE)) == (ALL, set())


def test_a_private_roll_ends_only_a_private_wait(group, ask, answer):
    answer(ask(group.mira), group.mira, MISS)
    answer(ask(group.mira, audience="private", lose_text="Your boot squeaks"), group.mira, MISS)
    roll(group, group.gm, group.mira, "Climb", audience="gm")
    assert readers(group, "Your boot squeaks") == {"gm"}
    roll(group, group.ana, group.mira, "Climb", audience="private")
    assert (readers(group, "Your boot squeaks"), readers(group, NOISE)) == ({"gm", "ana"}, {"gm"})


def test_a_point_that_is_turned_down_with_no_text_waiting_stays_on_the_rolls_page(group, ask, answer):
    slip = answer(ask(group.mira, lose_text=""), group.mira, MISS)
    button = soup(group.ana.get("table")).select_one(".offer .decline")
    assert button["hx-post"] == group.ana.url("decline_hero", slip)
    play(group.ana, "decline_hero", slip)
    assert "hero point" not in board(group.ana)
    assert "Add a hero point" in text(group.ana.get("entry", slip))


def test_the_text_follows_hiding_revealing_a_correction_and_a_void(group, ask, answer):
    spot = answer(ask(group.tam), group.tam, HIT)
    play(group.gm, "hide", spot, audience="private")
    assert readers(group, KEY) == {"gm", "ben"}
    play(group.gm, "reveal", spot)
    assert readers(group, KEY) == ALL
    play(group.gm, "correct", spot, target=90)
    assert (readers(group, KEY), readers(group, NOISE)) == (set(), ALL)
    play(group.gm, "void", spot)
    assert readers(group, NOISE) == set()


def test_a_text_still_waits_after_its_roll_is_hidden_and_shown_again(group, ask, answer):
    slip = answer(ask(group.mira), group.mira, MISS)
    play(group.gm, "hide", slip, audience="gm")
    play(group.gm, "reveal", slip)
    assert readers(group, NOISE) == {"gm"}


def test_a_group_earns_one_text_by_its_outcome(group, ask, answer):
    asked = ask(group.mira, group.tam, mode="group")
    slip = answer(asked, group.mira, MISS)
    assert readers(group, NOISE) == set()
    other = answer(asked, group.tam, MISS)
    assert readers(group, NOISE) == {"gm"}
    play(group.ana, "decline_hero", slip)
    assert log(group.ben).count(NOISE) == 1
    play(group.gm, "correct", other, target=1)
    assert (readers(group, KEY), readers(group, NOISE)) == (ALL, set())
    play(group.gm, "hide", other, audience="gm")
    assert readers(group, KEY) == {"gm"}


def test_an_obstacle_tells_of_a_failure_once_until_it_is_reset(group, ask, answer):
    wall = ask(group.tam, mode="obstacle", target=30)
    first = answer(wall, group.tam, MISS)
    answer(wall, group.tam, ())
    assert log(group.ana).count(NOISE) == 1
    play(group.gm, "reset_obstacle", wall)
    assert (readers(group, NOISE), log(group.ana).count(NOISE)) == (ALL, 1)
    answer(wall, group.tam, MISS)
    assert log(group.ana).count(NOISE) == 2
    play(group.gm, "hide", first)
    assert log(group.ana).count(NOISE) == 1


def test_combined_strength_reveals_its_text(group, ask, dice):
    gate = ask(group.mira, group.tam, skill=None, mode="strength", target=1)
    dice(*HIT)
    play(group.ana, "roll_strength", gate, group.mira)
    assert readers(group, KEY) == ALL


def test_each_thing_of_a_split_task_reveals_its_text_to_whoever_was_picked(group, ask, answer):
    ask(group.mira, group.tam, mode="split", things=2, audience="private")
    first, second = Call.objects.all()
    finder = first.parts.get(role="actor").character
    answer(first, finder, HIT)
    assert readers(group, KEY) == {"gm", "ana" if finder == group.mira else "ben"}
    assert second.win_text == KEY


def test_the_gm_sees_which_texts_a_repeat_would_reveal(group, ask, answer):
    answer(ask(group.tam), group.tam, HIT)
    assert f"A success reveals: {KEY} A failure reveals: {NOISE}" in board(group.gm)


def test_a_text_needs_a_target_and_a_contest_has_none(group, ask):
    form = tap(
        group.gm, "new_call", "check", subject=group.skills["Spot"].pk, who=group.mira.pk, win_text=KEY
    )
    assert "It decides which text is revealed" in text(form)
    assert KEY in form.text
    assert not Call.objects.exists()
    assert ask(group.mira, group.tam, mode="contest").win_text == ""


def test_the_texts_are_prepared_edited_and_copied_for_another_group(group, answer):
    vault = scene(group)
    cue = prepare_call(group, vault, "Spot", group.tam, win_text=KEY, lose_text=NOISE)
    assert NOISE in group.gm.get("edit_cue", cue, "check").text
    group.gm.post("copy_campaign", key=new_id(), name="Fridays")
    copied = Cue.objects.get(scene__campaign__name="Fridays").setup
    assert (copied["win_text"], copied["lose_text"]) == (KEY, NOISE)
    launch(group, cue)
    answer(Call.objects.get(), group.tam, HIT)
    assert readers(group, KEY) == ALL


def test_given_shared_and_held_texts_are_exported(group, ask, answer):
    answer(ask(group.tam, audience="private"), group.tam, HIT)
    play(group.ben, "share_clue", newest(kind=Kind.CLUE))
    answer(ask(group.tam), group.tam, MISS)
    answer(ask(group.mira), group.mira, MISS)
    imported = send_campaign(group.gm, exported(group.campaign)).campaign
    for section in ("calls", "entries", "characters"):
        assert rows_of(imported)[section] == rows_of(group.campaign)[section]


def test_open_boards_follow_the_end_of_each_wait(group, ask, answer, committed):
    def moves():
        for end in ENDS_OF_THE_WAIT.values():
            yield play(group.gm, "refill", number=1)
            yield (asked := ask(group.mira, group.tam, target=90))
            yield (slip := answer(asked, group.mira, MISS))
            yield end(group, slip)

    play_beside_open_boards(moves(), group, committed)
