import pytest
from django.urls import reverse

from tests.campaigns.forms import button
from tests.campaigns.pages import errors, fresh, shared_path, text
from tests.pages import soup


def test_the_account_leads_to_each_seat_and_no_other(group, other):
    other.campaign.members.create(user=group.ana.user, name="Ana elsewhere")
    links = soup(group.ana.client.get(reverse("account"))).select("a.row-link")
    assert [link["href"] for link in links] == [other.gm.url("own_seat"), group.gm.url("own_seat")]


def test_a_player_changes_their_name_but_not_to_anothers(group, heard):
    assert list(errors(group.ana.post("own_seat", name="GWEN"))) == ["name"]
    assert (fresh(group.ana.member).name, heard.sheets) == ("Ana", [])
    group.ana.post("own_seat", name="Anna")
    assert (fresh(group.ana.member).name, heard.sheets) == ("Anna", [(None, [])])


def test_leaving_frees_characters_and_the_invite_gives_a_new_seat(group, heard):
    invite = shared_path(group.gm.get("members"))
    seat_link = shared_path(group.gm.post("seat_link", group.ana.member))
    assert group.ana.post("leave_campaign").url == reverse("home")
    assert group.ana.get("table").status_code == group.ana.client.post(seat_link).status_code == 404
    assert fresh(group.mira).player is None
    assert heard.access == [group.campaign.pk]
    assert group.ana.client.post(invite, {"name": "Ana"}).url == group.ana.url("choose_character")
    assert group.ana.user.seats.get() != group.ana.member


def test_a_gm_leaves_only_once_there_is_another(group):
    assert "A campaign needs a GM" in text(group.gm.client.post(group.gm.url("leave_campaign"), follow=True))
    group.gm.post("promote_member", group.ana.member)
    group.gm.post("leave_campaign")
    assert group.gm.get("table").status_code == 404
    assert group.ana.get("delete_campaign").status_code == 200


def test_an_archived_campaign_offers_no_new_name(group):
    group.gm.post("archive_campaign")
    assert "Archived" in text(group.ana.client.get(reverse("account")))
    assert "Names cannot change" in text(group.ana.get("own_seat"))
    assert "archive or" not in text(group.gm.get("own_seat"))


@pytest.mark.parametrize("page", ["own_seat", "member"])
def test_a_name_form_left_open_does_not_overwrite_a_newer_name(group, page):
    person, seat = (group.ana, []) if page == "own_seat" else (group.gm, [group.ana.member])
    url = person.url(page, *seat)
    save = button(person.client, url, "Save" if page == "own_seat" else "Rename")
    group.gm.post("member", group.ana.member, name="Anna")
    save()
    assert "This became Anna" in text(save(name="Annie"))
    assert fresh(group.ana.member).name == "Anna"
