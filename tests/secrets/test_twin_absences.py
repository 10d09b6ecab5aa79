"""Twin evenings with a player who is away, and a character that nobody has picked."""

from tests.moves import call, play, roll, tap
from tests.secrets.twins import assert_alike


def what_happens_in_secret_while_someone_is_away(e):
    tap(e.gm, "duplicate_character", e.tam)
    spare = e.campaign.characters.get(name="Tam 2")
    asked = call(e, "Spot", audience="private")
    play(e.ana, "away", e.mira)
    yield "she goes away during a private call"
    if e.second:
        roll(e, e.gm, spare, "Spot", audience="gm")
        play(e.ben, "answer", asked, e.tam)
        tap(e.gm, "retire_character", e.guard)
    yield "perhaps a secret roll for the unpicked character, his private answer, and an NPC's retirement"
    call(e, "Climb")
    yield "a call for the whole party"


def test_she_is_sent_the_same_either_way(db, monkeypatch):
    assert_alike(what_happens_in_secret_while_someone_is_away, "2d8", monkeypatch)
