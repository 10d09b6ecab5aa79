from tests.moves import call, log, play, tap, text

SAID = "I <b>vault</b> the railing"


def test_an_answer_carries_its_words_to_the_card_the_search_and_the_download(group):
    asked = call(group, "Climb", group.mira, difficulty=11, reason="The balcony")
    assert "What do you do or say?" in text(group.ana.get("answer", asked, group.mira))
    entry = play(group.ana, "answer", asked, group.mira, words=f" {SAID} ")
    assert (entry.text, entry.words) == ("The balcony", SAID)
    assert SAID in log(group.ben)
    assert SAID in text(group.ben.get("history", q="railing"))
    assert SAID not in text(group.ben.get("history", q="staircase"))
    assert f"The balcony\n{SAID}" in group.ben.get("history_csv").getvalue().decode()


def test_too_many_words_roll_nothing_and_stay_in_the_form(group):
    asked = call(group, "Climb", group.mira, difficulty=11)
    response = tap(group.ana, "answer", asked, group.mira, words="a" * 201)
    assert response.status_code == 422
    assert "at most 200 characters" in text(response)
    assert b"a" * 201 in response.content


def test_the_words_of_a_private_answer_are_private(group):
    asked = call(group, "Climb", group.mira, audience="private")
    play(group.ana, "answer", asked, group.mira, words=SAID)
    assert SAID in log(group.gm)
    assert SAID not in log(group.ben) + text(group.ben.get("history", q="railing"))
