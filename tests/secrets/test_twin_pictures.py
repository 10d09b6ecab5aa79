"""Twin evenings that differ in the pictures which the GM has ready."""

from tests.moves import fresh, play
from tests.pictures.making import drawn, give_picture
from tests.prep.making import scene
from tests.secrets.twins import UNKNOWN, assert_alike


def pictures_that_are_not_posted(e):
    mill = scene(e, "The mill", text="Flour", on=True)
    play(e.gm, "read_aloud", mill)
    secret = give_picture(e, mill) if e.second else UNKNOWN
    for view in ("picture", "enlarge_picture"):
        assert e.ana.get(view, secret).status_code == 404
    yield "perhaps a picture for a scene that is posted already"
    cellar = scene(e, "The cellar")
    give_picture(e, cellar)
    play(e.gm, "read_aloud", cellar)
    yield "a posted picture"
    play(e.gm, "take_back_text", cellar, card=fresh(cellar).posted_id)
    if e.second:
        give_picture(e, cellar, drawn(colour="red"))
        play(e.gm, "remove_picture", cellar, shown=cellar.picture_id)
    yield "it is taken back, and perhaps replaced and removed"


def test_a_player_and_the_screen_learn_nothing_of_them(db, monkeypatch):
    assert_alike(pictures_that_are_not_posted, "2d8", monkeypatch)
