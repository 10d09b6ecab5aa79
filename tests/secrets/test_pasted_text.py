"""What was pasted from Obsidian is stored whole, and its private parts reach no player by any way."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.skills.catalog import catalog_changed
from rolls.models import Entry
from tests import moves
from tests.history.evening import body, ids, note, shown
from tests.open_pages import Page
from tests.pages import soup
from tests.prep.making import scene
from tests.sessions import story
from tests.transfer.helpers import send_campaign

LINE = "[[Vampire Olga|The widow]] nods. %%A vampire.%% <!-- A vampire. --> %%Never closed: a vampire."
PASTED = f"---\nfoe: vampire\n---\n{LINE}"
SHOWN = "The widow nods."


def pages(group):
    """Read all that a player can, by the name of its address."""
    ana, session = group.ana, group.campaign.play_sessions.first()
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token="a-token")
    return {
        **{name: ana.get(name).text for name in ("table", "log", "history")},
        **{name: ana.get(name, session).text for name in ("recap", "session_chat")},
        "entry": ana.get("entry", moves.newest(audience="everyone")).text,
        "screen": ana.client.get(reverse("screen", args=["a-token"])).text,
        "history_csv": body(ana.get("history_csv")),
        "session_markdown": body(ana.get("session_markdown", session)),
    }


def having(words, texts):
    return {name for name, text in texts.items() if words.lower() in text.lower()}


def test_a_posted_scene(group, committed):
    made, page = scene(group, text=PASTED, on=True), Page(group.ana)
    with committed():
        posted = moves.play(group.gm, "read_aloud", made)
    read = pages(group) | {"stream": str(page.events)}
    assert having("vampire", read) == set()
    assert having(SHOWN, read) >= read.keys() - {"session_chat"}
    assert (
        posted.text == soup(group.gm.get("edit_scene", made)).select_one("[name=text]").text.strip() == PASTED
    )


def test_a_scenes_title(group):
    story.scene(group, "[[Vampire Olga|The widow]] nods.")
    read = pages(group)
    assert (having("vampire", read), having(SHOWN, read)) == (set(), read.keys())


def test_a_note(group):
    story.scene(group, "The inn")
    written = note(group.gm, PASTED)
    read = pages(group)
    assert (having("vampire", read), having(SHOWN, read)) == (set(), read.keys() - {"screen"})
    assert soup(group.gm.get("edit_note", written)).textarea.text.strip() == PASTED


def test_a_summary(group):
    session = story.scene(group, "The inn").session
    session.summary = PASTED
    session.save()
    read = pages(group)
    assert having("vampire", read) == set()
    assert having(SHOWN, read) == {"recap", "session_chat", "session_markdown"}


def test_a_challenges_texts(group, dice):
    texts = dict.fromkeys(["description", "stakes", "win_text", "lose_text"], LINE)
    challenge = moves.challenge(group, "Climb", name="[[Vampire|The chase]]", **texts)
    for _ in range(2):
        dice(6, 6)
        moves.play(group.ana, "attempt", challenge, group.mira, group.skills["Climb"], words=LINE)
        read = pages(group) | {"challenge_story": group.ana.get("challenge_story", challenge).text}
        assert having("vampire", read) == set()
        assert having(SHOWN, read) >= {"table", "screen", "recap", "session_markdown"}


@pytest.mark.parametrize("mode", ["check", "group", "obstacle"])
def test_a_calls_reason(group, mode):
    story.scene(group, "The inn")
    call = moves.call(group, "Climb", group.mira, group.tam, mode=mode, target=30, reason=LINE)
    for person, character in [(group.ana, group.mira), (group.ben, group.tam)]:
        moves.play(person, "answer", call, character)
        read = pages(group)
        assert having("vampire", read) == set()
        assert having(SHOWN, read) >= {"table", "screen"}


def test_a_skills_description(group):
    group.campaign.skills.filter(name="Climb").update(description=LINE)
    catalog_changed(group.campaign)
    addresses = [["pad"], ["roll", group.skills["Climb"]], ["sheet"]]
    read = {name: group.ana.get(name, group.mira, *args).text for name, *args in addresses}
    assert (having("vampire", read), having(SHOWN, read)) == (set(), read.keys())


def test_search_finds_only_what_is_shown(group):
    posted = story.scene(group, "The inn", PASTED)
    for hidden in ("vampire", "olga", "foe", "%%"):
        assert shown(group.ana.get("history", q=hidden)) == []
    assert shown(group.ana.get("history", q='"widow nods"')) == ids(posted)


def test_an_export_keeps_the_text_and_its_import_shows_no_more(group):
    story.scene(group, "The inn", PASTED)
    send_campaign(group.gm, group.gm.get("export_campaign").getvalue())
    copied = Entry.objects.exclude(campaign=group.campaign).get(kind="scene")
    group.gm.campaign = copied.campaign
    history = group.gm.get("history").text
    assert (copied.text, SHOWN in history, "vampire" in history.lower()) == (PASTED, True, False)
