import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from campaigns.templatetags.links import linked
from rolls.models import Entry
from tests.history.evening import next_session
from tests.moves import fresh, log, missed, play, tap, text, version_in
from tests.pages import soup


def readers(group, words):
    return [name for name in ("gm", "ana", "ben") if words in log(getattr(group, name))]


def test_the_gm_writes_to_one_player(group):
    note = play(group.gm, "note", text="You know him", audience=group.ana.member.pk)
    assert readers(group, "Gwen to Ana") == readers(group, "You know him") == ["gm", "ana"]
    assert tap(group.ana, "edit_note", note, text="No").status_code == 403
    assert tap(group.ben, "edit_note", note, text="No").status_code == 404
    assert tap(group.ana, "note", text="Psst", audience=group.ben.member.pk).status_code == 422


@pytest.mark.parametrize(("editor", "heading"), [("ana", "Ana"), ("gm", "Ana (edited by Gwen)")])
def test_its_author_or_the_gm_edits_it_in_place(group, editor, heading):
    note = play(group.ana, "note", text="Frist")
    play(getattr(group, editor), "edit_note", note, text="First")
    assert log(group.ben) == f"Between sessions {heading} First ✎"
    [(name, card)] = missed(group.ben, note)[-1:]
    assert (name, "First" in card) == ("redraw", True)
    assert [tap(group.ben, name, note, text="No").status_code for name in ("edit_note", "delete_note")] == [
        403
    ] * 2


@pytest.mark.parametrize("typed", ["%%He lied.%%", "<!-- He lied.", "![[map.png]]"])
def test_a_note_that_would_show_nothing_comes_back_as_it_was_typed(group, typed):
    note = play(group.gm, "note", text="Fog")
    for reply in (tap(group.gm, "note", text=typed), tap(group.gm, "edit_note", note, text=typed)):
        assert (reply.status_code, soup(reply).textarea.text.strip()) == (422, typed)
        assert "Nothing of this note would show" in text(reply)
    assert [each.text for each in Entry.objects.filter(kind="note")] == ["Fog"]


def test_someone_elses_edit_is_marked_until_the_author_writes_again(group):
    session = next_session(group)
    note = play(group.ana, "note", text="We leave")
    play(group.gm, "edit_note", note, text="We leave", audience=group.ana.member.pk)
    assert "edited" not in log(group.ana)
    play(group.gm, "edit_note", note, text="We stay", audience=group.ana.member.pk)
    play(group.ana, "edit_note", note, text="We stay", audience="everyone")
    for place in (["history"], ["history_csv"], ["recap", session], ["session_markdown", session]):
        assert "edited by Gwen" in group.ben.get(*place).getvalue().decode()
    play(group.ana, "edit_note", note, text="We leave after all")
    assert "edited" not in log(group.ben)


def test_a_note_follows_its_audience_from_phone_to_phone(group, before):
    note = play(group.gm, "note", text="The butler")
    for audience, expected in [
        (group.ana.member.pk, ["gm", "ana"]),
        (group.ben.member.pk, ["gm", "ben"]),
        ("gm", ["gm"]),
        ("everyone", ["gm", "ana", "ben"]),
        ("gm", ["gm"]),
    ]:
        play(group.gm, "edit_note", note, text="The butler", audience=audience)
        assert readers(group, "The butler") == expected
        assert set(readers(group, "revealed a note")) <= set(expected)
        for name in {"ana", "ben"} - set(expected):
            events = missed(getattr(group, name), before)
            assert ("gone", note.pk) in events
            assert "butler" not in str(events)


def test_revealing_an_old_note_says_so_at_the_top_of_the_log(group):
    note = play(group.gm, "note", text="The butler", audience="gm")
    play(group.gm, "note", text="Later")
    play(group.gm, "edit_note", note, text="The butler", audience="everyone")
    assert log(group.ana) == "Between sessions Gwen revealed a note See it Gwen Later ✎ Gwen The butler ✎"


def test_a_deleted_note_is_erased(group, before):
    note = play(group.ana, "note", text="Oops", audience="private")
    play(group.ana, "edit_note", note, text="Oops", audience="everyone")
    for _ in range(2):
        play(group.ana, "delete_note", note)
    assert log(group.gm) == log(group.ben) == "Between sessions Gwen Dusk ✎"
    assert not Entry.objects.filter(text="Oops").exists()
    assert ("gone", note.pk) in missed(group.ben, before)
    assert tap(group.gm, "edit_note", note, text="Back").status_code == 404


def test_an_edit_from_an_old_dialog_shows_the_newer_note_and_keeps_what_was_typed(group):
    note = play(group.ana, "note", text="One")
    opened = version_in(group.ana.get("edit_note", note))
    play(group.gm, "edit_note", note, text="Two", audience=group.ana.member.pk)
    stale = tap(group.ana, "edit_note", note, version=opened, text="Three", audience="everyone")
    assert "Two Player and GM only" in text(stale)
    assert (soup(stale).textarea.text.strip(), fresh(note).text) == ("Three", "Two")


def test_a_notes_addresses_are_links_wherever_it_shows(group):
    session = next_session(group)
    written = (
        'Map: "https://a.test/?x=1&region=2", (www.b.test/a_(b)). javascript:alert(1) <a href="//c.test">'
    )
    play(group.ana, "note", text=written)
    for page in (group.ben.get("log"), group.ben.get("history"), group.ben.get("recap", session)):
        shown = soup(page).select_one(".kind-note .entry-text")
        assert shown.text == written
        assert [link["href"].split("//")[1] for link in shown.select("a")] == [
            "a.test/?x=1&region=2",
            "www.b.test/a_(b)",
        ]


@given(
    st.lists(st.sampled_from([*"<>\"'&;.()@ ", "http://a.test/", "www.", "&lt;", "&amp", "b.com", "on=x"]))
)
def test_linking_changes_no_text_and_adds_nothing_but_links(pieces):
    page = BeautifulSoup(f"<pre>|{linked(''.join(pieces))}|</pre>", "html.parser").pre
    assert page.text == f"|{''.join(pieces)}|"
    for tag in page.find_all():
        assert tag.name == "a"
        assert tag.attrs.keys() <= {"href", "rel"}
        assert tag["href"].startswith(("http://", "https://"))
