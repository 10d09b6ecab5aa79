"""What a search finds."""

from itertools import combinations, product
from random import Random

from rolls.fixes.services import void
from rolls.history import finder
from rolls.history.outcomes import OUTCOMES
from rolls.log.entries import PAGE_SIZE
from rolls.models import Entry
from tests.history.evening import body, check, free, ids, note, play, repeat, shown
from tests.house_rules import play_with
from tests.pages import soup

NOTES = {
    "cave": "The smuggler’s cave — “Dead Man’s Rest”",
    "björn": "Björn and Søren met ÉOWYN in the Straße",
    "plain": "Bjorn's 6\" nail,\n  up the   wall",
    "order": "The wall goes up",
    "cjk": "古い灯台の地下に龍がいる。등대 아래",
    "signs": "10% of a_b\\c (x) OR y* 🐉",
    "greek": "ΟΔΥΣΣΕΑΣ и Алёна",
}
FINDS = {
    "smuggler's": "cave",
    "SMUGGLER´S": "cave",
    "uggle": "cave",
    "cave -": "cave",
    "bjorn": "björn plain",
    "Bjo\u0308rn": "björn plain",
    "bjorn’s": "plain",
    "soren eowyn strasse": "björn",
    "up the wall": "plain order",
    '"up the wall"': "plain",
    "“nail, up”": "plain",
    '"dead man\'s rest" cave': "cave",
    '"up the': "plain order",
    '"rest cave"': "",
    '"ana the"': "",
    '6"': "plain",
    '"': "cave plain",
    "j": "björn plain",
    "gg": "cave",
    "龍": "cjk",
    "灯台": "cjk",
    "台の地下に龍": "cjk",
    "か": "",
    "등대": "cjk",
    "드": "",
    "% _ \\ ( * OR": "signs",
    "🐉": "signs",
    "οδυσσεας алена": "greek",
    "zeppelin": "",
    ",": "plain",
    "a%b": "",
    "c_ve": "",
}


def found(person, search, **filters):
    page = person.get("history", q=search, **filters)
    assert page.status_code == 200
    return shown(page)


def test_words_are_found_as_people_type_them(group):
    names = {note(group.ana, text).pk: name for name, text in NOTES.items()}
    assert {q: " ".join(names[pk] for pk in reversed(found(group.ben, q))) for q in FINDS} == FINDS


def test_any_part_of_a_word_is_found(group):
    luck = Random(1)
    notes = [note(group.ana, text) for text in NOTES.values()]
    for each in luck.choices(notes, k=25):
        word = luck.choice(each.text.split())
        start = luck.randrange(len(word))
        part = word[start : luck.randint(start + 1, len(word))]
        assert each.pk in found(group.ben, part), part


def test_any_two_words_find_the_cards_that_have_both(group):
    luck, words = Random(2), ["gull", "gulls", "seagull", "crab", "up", "cup", "rock"]
    notes = [note(group.ana, " ".join(luck.sample(words, 2))) for _ in range(24)]
    for pair in combinations(words, 2):
        expected = [each for each in reversed(notes) if all(word in each.text for word in pair)]
        assert found(group.ben, " ".join(pair)) == ids(*expected), pair


def test_outcomes_are_found_by_their_names(group):
    fluke, bodge, success, failure, automatic = (
        check(group, group.ana, group.mira, "Climb", dice, target)
        for dice, target in [((8, 8), 9), ((1, 1), 9), ((6, 6), 9), ((2, 2), 12), ((7, 8), 3)]
    )
    play(group.gm, void, entry_id=check(group, group.ben, group.tam, "Spot", (8, 8)).pk)
    remark = note(group.ben, "What a fluke")
    assert found(group.ben, "Fluke") == ids(remark, fluke)
    assert found(group.ben, "mira flukes") == ids(fluke)
    assert found(group.ben, "tam fluke") == []
    assert found(group.ben, "bodge") == ids(bodge)
    assert found(group.ben, "climb success") == ids(automatic, success, fluke)
    assert found(group.ben, "failure") == ids(failure, bodge)
    assert found(group.ben, "automatic success") == found(group.ben, '"automatic success"') == ids(automatic)


def test_no_outcome_is_found_that_the_card_does_not_show(group):
    blind = check(group, group.ana, group.mira, "Climb", (8, 8), audience="gm")
    private = check(group, group.ben, group.tam, "Spot", (8, 8), audience="private")
    hidden = check(group, group.gm, group.mira, "Climb", (7, 8), 3, hidden_target=True)
    assert found(group.gm, "fluke") == ids(private, blind)
    assert found(group.ben, "fluke") == ids(private)
    assert found(group.ana, "fluke") == found(group.ana, "automatic") == []
    assert found(group.gm, "automatic") == found(group.ana, "success") == ids(hidden)
    assert found(group.ana, "climb") == ids(hidden, blind)
    assert "Mira" not in body(group.gm.get("history_csv", q="automatic"))
    assert "Mira" in body(group.gm.get("history_csv", q="automatic", secrets=1))


def test_a_degree_that_a_hidden_target_hides_is_found_as_its_card_says(d20_group):
    group = play_with(d20_group, criticals="degrees")
    made, missed = (
        check(group, group.gm, group.mira, "Climb", [face], target, hidden_target=True)
        for face, target in [(17, 5), (2, 25)]
    )
    for search in ("critical", "critical success", '"critical failure"'):
        assert found(group.gm, search) and not found(group.ana, search)
    assert (found(group.ana, "success"), found(group.ana, "failure")) == (ids(made), ids(missed))


def test_each_viewer_finds_only_their_own_secrets(group, d20_group):
    note(d20_group.ana, "The butler")
    public, anas, gms = (
        note(person, "The butler", audience)
        for person, audience in [(group.ben, "everyone"), (group.ana, "private"), (group.gm, "gm")]
    )
    assert found(group.gm, "butler") == ids(gms, anas, public)
    assert found(group.ana, "butler") == ids(anas, public)
    assert found(group.ben, "butler") == ids(public)


def test_a_search_narrows_every_filter(group):
    for dice, reason in product([(1, 1), (6, 6)], ["Ivy", "Mud"]):
        check(group, group.ana, group.mira, "Climb", dice, reason=reason)
        check(group, group.ben, group.tam, "Spot", dice, reason=reason)
    free(group.ana, "d6", [3], character=group.mira, reason="Ivy")
    log = Entry.objects.filter(text="Ivy").order_by("-number")
    for character, skill, kind, outcome in product(
        ["", group.mira.pk], ["", group.skills["Spot"].pk], ["", "free"], ["", "failure"]
    ):
        wanted = {"character": character, "skill": skill, "kind": kind}
        expected = log.filter(**{name: value for name, value in wanted.items() if value})
        expected = expected.filter(outcome__in=OUTCOMES[outcome]) if outcome else expected
        assert found(group.ben, "ivy", outcome=outcome, **wanted) == ids(*expected)


def test_pages_and_downloads_have_each_match_once(group, monkeypatch):
    monkeypatch.setattr(finder, "BATCH", 7)
    for text in ["gull", "crab", "gull"]:
        repeat(note(group.ana, text), 39)
    gulls = ids(*Entry.objects.filter(text="gull").order_by("-number"))
    assert found(group.ben, "gull") == gulls[:PAGE_SIZE]
    assert found(group.ben, "gull", before=gulls[PAGE_SIZE - 1]) == gulls[PAGE_SIZE : 2 * PAGE_SIZE]
    assert found(group.ben, "gull", after=gulls[60]) == gulls[30:60]
    assert body(group.ben.get("history_csv", q="gull")).count("gull") == len(gulls)
    assert not soup(group.ben.get("history", q="gull", until="2001-01-01")).select(".entry")


def test_a_list_finds_what_has_all_of_its_words(group):
    climb = check(group, group.ana, group.mira, "Climb", (8, 8))
    check(group, group.ana, group.mira, "Spot", (4, 4))
    check(group, group.ben, group.tam, "Climb", (4, 4))
    for search in ("mira, climb", "Mira,climb", '"mira", climb?', "mira: climb; fluke!", "mira，climb。"):
        assert found(group.ben, search) == ids(climb), search


def test_a_common_word_that_names_an_outcome_still_finds_its_rolls(group):
    for text in ["a fluke", "no fluke", "Mira waits"]:
        note(group.ben, text)
    fluke = check(group, group.ana, group.mira, "Climb", (8, 8))
    assert found(group.ben, "mira fluke") == ids(fluke)
