"""Two evenings whose journals differ only in what the GM keeps from Ana."""

from campaigns.models import new_id
from tests.journal.writing import new_page, save
from tests.moves import play
from tests.secrets.twins import assert_alike


def read_journal(e, note):
    def about_page(pk):
        yield from (("GET", e.ana.url(name, pk)) for name in ("journal_page", "edit_page"))
        yield from (("POST", e.ana.url(name, pk)) for name in ("delete_page", "restore_page", "edit_page"))
        yield "POST", e.ana.url("remove_card", pk, note)

    pages = e.campaign.journal_pages.order_by("created")
    e._try_each(pages, about_page)
    e._try_each(
        pages[0].versions.order_by("created"), lambda pk: [("GET", e.ana.url("page_version", pages[0], pk))]
    )
    for name, search in [("journal", ""), ("journal", "miller"), ("history", "miller")]:
        e._fetch(e.ana.url(name), q=search)
    e._fetch(e.ana.url("add_card", note))
    e._note("adding", e._ask(e.ana.client, "POST", e.ana.url("add_card", note), {"key": new_id()}))


def secret_pages(e):
    note = play(e.gm, "note", text="A wet boot", audience="everyone")
    play(e.gm, "note", text=e.either("Nobody", "The miller"), audience="gm")
    clues = new_page(e.gm, text=e.either("A boot", "A boot %%the miller’s%%"))
    if e.second:
        plot = new_page(e.gm, text="The miller did it", audience="gm")
        e.gm.post("add_card", note, page=plot.pk)
        e.gm.post("delete_page", new_page(e.gm, "The miller", audience="gm"))
    yield "a comment and secret pages"
    read_journal(e, note)
    save(e.gm, clues, audience="gm")
    for line in e.either([], ["The miller", "The miller’s wife"]):
        save(e.gm, clues, title=line, text=line)
    save(e.gm, clues, title="Clues", text="A boot and a key", audience="")
    yield "versions that were written in secret"
    read_journal(e, note)


def test_the_gms_pages_versions_and_comments_leave_no_trace(db, monkeypatch):
    assert_alike(secret_pages, "2d8", monkeypatch)
