import pytest

from rolls.models import Entry
from tests.moves import log, play, result, tap, text
from tests.pages import soup


@pytest.mark.parametrize(
    ("formula", "rolled", "total"),
    [("3d6+2", (1, 2, 3), 8), ("4D6 kh3", (1, 6, 5, 4), 15), ("d%", (73,), 73), ("d8 - d4", (5, 3), 2)],
)
def test_a_free_roll(group, dice, formula, rolled, total):
    dice(*rolled)
    entry = play(group.ana, "free_roll", group.mira, formula=formula)
    assert (entry.who, result(entry).total) == ("Mira", total)


@pytest.mark.parametrize(
    ("formula", "named"), [("10000000d1000000", "100"), ("banana", "3d6+2"), ("", "required")]
)
def test_a_bad_formula_is_refused_with_the_reason(group, formula, named):
    response = tap(group.ana, "free_roll", formula=formula)
    assert response.status_code == 422
    assert named in soup(response).select_one(".invalid-feedback").text
    assert not Entry.objects.exists()


def test_a_note_stays_text(group):
    play(group.ana, "note", text="<script>alert(1)</script>\n\ndata: x")
    page = group.ben.get("log")
    assert "<script>alert(1)</script>" in text(page)
    assert not soup(page).select("script")


def test_a_note_has_a_limit(group):
    assert tap(group.ana, "note", text="x" * 1001).status_code == 422


def test_outsiders_neither_roll_nor_write(group):
    assert tap(group.outsider, "free_roll", formula="d6").status_code == 404
    assert tap(group.outsider, "note", text="Hello").status_code == 404
    assert log(group.gm) == ""
