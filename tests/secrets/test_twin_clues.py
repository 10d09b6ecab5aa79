"""Twin evenings that differ in the texts that Ana does not earn."""

from campaigns.models import Character
from rolls.models import Kind
from tests.moves import call, newest, play
from tests.secrets.twins import assert_alike


def texts_that_are_not_earned(e):
    Character.objects.filter(pk=e.mira.pk).update(hero_points=3)
    Character.objects.filter(pk=e.tam.pk).update(hero_points=0)
    secret = e.either("", "A secret door")
    asked = call(e, "Spot", e.mira, target=12, win_text="A key", lose_text=secret)
    e.dice(2, 3)
    play(e.ana, "answer", asked, e.mira)
    yield "a failure, for which a text may be waiting"
    e.dice(10)
    play(e.ana, "late_hero", newest(kind=Kind.CHECK))
    yield "a hero point that saves the roll"
    asked = call(e, "Spot", e.mira, target=12, win_text=secret)
    e.dice(2, 3)
    play(e.ana, "answer", asked, e.mira)
    play(e.ana, "decline_hero", newest(kind=Kind.CHECK))
    blind = call(e, "Spot", e.mira, target=12, audience="gm", win_text=secret, lose_text=secret)
    play(e.ana, "answer", blind, e.mira)
    yield "a point that is turned down, and a blind roll"
    texts = e.either({"win_text": "A map", "lose_text": secret}, {"win_text": secret, "lose_text": "A map"})
    his = call(e, "Spot", e.tam, target=e.either(1, 90), audience="private", **texts)
    play(e.ben, "answer", his, e.tam)
    play(e.ben, "share_clue", newest(kind=Kind.CLUE))
    yield "a shared text, which a success or a failure earned"


def test_nothing_tells_of_a_text_that_was_not_earned(db, monkeypatch):
    assert_alike(texts_that_are_not_earned, "2d8", monkeypatch)
