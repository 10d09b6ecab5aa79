import pytest

from tests.moves import board, call, fresh, log, newest, play, refused, roll, tap, text
from tests.open_pages import BoardPage
from tests.pages import soup, words


def seen(person):
    """What the page, and a stream resumed from the start, show of the one roll."""
    cards = soup(person.get("log")).select("article")
    streamed = person.get("stream", after="", gm=int(person.member.is_gm)).content.decode()
    assert streamed.count("<article") == len(cards)
    assert ("shows 7" in streamed) == any(card.select(".die") for card in cards)
    return "nothing" if not cards else "all" if cards[0].select(".die") else "that they rolled"


@pytest.mark.parametrize(
    ("roller", "audience", "ana", "ben"),
    [
        ("ana", "everyone", "all", "all"),
        ("ana", "private", "all", "nothing"),
        ("ana", "gm", "that they rolled", "nothing"),
        ("gm", "private", "all", "nothing"),
        ("gm", "gm", "nothing", "nothing"),
    ],
)
def test_who_sees_what(group, dice, roller, audience, ana, ben):
    dice(7, 8)
    entry = roll(group, getattr(group, roller), group.mira, "Spot", audience=audience, difficulty=11)
    assert [seen(group.gm), seen(group.ana), seen(group.ben)] == ["all", ana, ben]
    assert group.ben.get("entry", entry).status_code == (404 if ben == "nothing" else 200)


def test_audiences_are_named_by_who_sees_the_roll(group):
    form = soup(group.ana.get("roll", group.mira, group.skills["Spot"]))
    assert [words(chip) for chip in form.select("#div_id_audience .chip")] == [
        "Everyone",
        "Me and the GM",
        "The GM only",
    ]


def test_an_npc_rolls_in_secret_unless_the_gm_says_otherwise(group):
    assert roll(group, group.gm, group.guard, "Spot").audience == "gm"
    assert roll(group, group.gm, group.guard, "Spot", audience="everyone").audience == "everyone"


def test_a_hidden_target_leaves_only_pass_or_fail(group, dice):
    asked = call(group, "Climb", group.mira, difficulty=17, hidden_target="on")
    preview = text(group.ana.get("answer", asked, group.mira, preview="odds"))
    dice(7, 8)
    play(group.ana, "answer", asked, group.mira)
    for sent in (preview, board(group.ana), log(group.ana), log(group.ben)):
        assert not any(word in sent for word in ("17", "Formidable", "%", "Success level", "Automatic"))
    assert "Success 18" in log(group.ben)
    assert "Automatic success vs 17" in log(group.gm)


def test_a_secret_call_tells_no_player(group, new_hub, committed):
    gm, ana, ben = map(BoardPage, (group.gm, group.ana, group.ben))
    before = board(group.ana), log(group.ana)
    with committed():
        secret = call(group, "Spot", audience="secret", difficulty=11)
    assert (board(group.ana), log(group.ana)) == before
    assert {"entry", "parts"} <= set(gm.names)
    assert ana.names == ben.names == ["board", "ready"]
    assert "Mira Spot" in log(group.gm)
    assert "Tam Spot" in log(group.gm)
    assert newest().session is None
    assert tap(group.ana, "answer", secret, group.mira).status_code == 404


def test_no_hero_point_on_a_roll_that_only_the_gm_sees(group):
    assert "only the GM sees" in refused(
        group.ana, "roll", group.mira, group.skills["Spot"], audience="gm", hero="on"
    )
    blind = roll(group, group.ana, group.mira, "Spot", audience="gm")
    refused(group.ana, "late_hero", blind)
    assert fresh(group.mira).hero_points == 2


def test_a_private_call_shows_only_to_those_asked(group):
    asked = call(group, "Spot", group.mira, audience="private", reason="A whisper")
    assert "A whisper" in board(group.ana)
    assert "A whisper" not in board(group.ben)
    assert tap(group.ben, "help", asked, group.tam).status_code == 404


def test_a_private_note(group):
    play(group.ana, "note", text="I pocket the ring", audience="private")
    assert ["ring" in log(person) for person in (group.gm, group.ana, group.ben)] == [True, True, False]
