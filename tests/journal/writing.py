"""Writing in the journal through its forms."""

from campaigns.models import new_id
from rolls.models import JournalPage
from tests.campaigns.pages import filled
from tests.pages import soup


def new_page(person, title="Clues", text="", **fields):
    response = person.post("new_page", key=new_id(), title=title, text=text, **fields)
    assert response.status_code == 302, response.text
    return JournalPage.objects.get(pk=response.url.split("/")[-2])


def opened(person, page):
    response = person.get("edit_page", page)
    return filled(response) | {"text": soup(response).textarea.text.removeprefix("\n")}


def save(person, page, form=None, **changes):
    response = person.post("edit_page", page, **(form or opened(person, page)) | changes)
    assert response.status_code == 302, response.text
    page.refresh_from_db()
