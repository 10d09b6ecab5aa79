"""A whole campaign, out and back in."""

import gzip
import io
import json
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.seats.member_services import seat_link
from rolls.log.visibility import Viewer, visible
from rolls.models import Entry
from rolls.notes.services import write_note
from rolls.transfer.inserting import Batch
from rolls.transfer.reading import read_campaign
from rolls.transfer.saving import Import
from rolls.transfer.schema import CAMPAIGN, SECTIONS
from tests.group import Person
from tests.transfer.evening import tap
from tests.transfer.helpers import exported, rows_of, send_campaign, sheets_of

# A new field is exported unless its section leaves it out. Decide, then list it here.
EXPORTED = {
    "campaign": "name ruleset house_rules real_dice sheets_locked party_modifier archived "
    "guide_points guide_levels",
    "members": "id created name is_gm promoted removed",
    "attributes": "id created name role position",
    "skills": "id created name description primary secondary needs_training planning_helps group use retired",
    "characters": "id created player name is_npc scores levels hero_points conditions retired "
    "absences is_kept_in_party delays_clue "
    "retired_by_player picked health defence armour attacks_a_turn health_lost temporary_health mark "
    "death_successes death_failures is_copy dice_colour notes description counters made_from "
    "offsets levels_granted points_granted levels_unspent points_unspent",
    "weapons": "id created character skill name kind formula lost_skill thrusts effect to_hit "
    "save_skill save_attribute save_target save_share",
    "saved_rolls": "id created character formula label",
    "sessions": "id created number name summary",
    "former_sessions": "id created number merged_into",
    "challenges": "id created name mode goal max_failures no_repeat setbacks hidden_target whole_party state "
    "description stakes notes win_text lose_text turns daily_zone options last_chance",
    "challenge_characters": "challenge character",
    "approaches": "id created challenge skill target options",
    "former_goals": "id created challenge through mode goal max_failures setbacks hidden_target",
    "calls": "id created mode skill attribute observer_skill challenge reason target hidden_target "
    "audience options secret uses_action helper_limit threshold tries_allowed try_length "
    "try_unit reset_at closed pending with_attribute offers_choice place places save_share "
    "win_text lose_text",
    "alternatives": "id created call skill target position",
    "parts": "id created call character role count",
    "rounds": "id created number open ended",
    "entries": "id created number kind audience hidden_target seat author session character skill "
    "call challenge round redraws picture who what text record outcome level chance faces "
    "hero_spent move voided hidden_from hit words edited_by listing clock",
    "pictures": "id created jpeg",
    "places": "id created character kin unseen seen_since actions skill weapon foe",
    "strikes": "id created entry foe weapon in_fight owed",
    "wounds": "id created entry character position sort amount share armour dying full",
    "scenes": "id created position name text notes picture cast is_current posted posted_earlier",
    "cues": "id created scene position what setup launches",
    "journal_pages": "id created title text gm_only written_by written has_clash deleted",
    "page_versions": "id created page title text gm_only written_by written",
    "typed_pages": "id created page member text",
    "clippings": "id created page entry",
}
NOT_EXPORTED = {"User", "User_groups", "User_user_permissions", "Subtotal", "Receipt"}
# Ways into a seat, which mean nothing on another server.
NOT_EXPORTED |= {"Link", "IssuedToken", "LostSeat", "SeatRequest"}


def test_every_model_and_field_is_exported_or_left_out_on_purpose():
    sections = (CAMPAIGN, *SECTIONS)
    ours = {
        model.__name__
        for app in ("campaigns", "rolls")
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
    }
    assert ours - {section.model.__name__ for section in sections} == NOT_EXPORTED
    fields = {section.name: {field.name for field in section.fields} for section in sections}
    assert fields == {name: set(listed.split()) for name, listed in EXPORTED.items()}


def test_the_download_holds_no_credentials_and_no_other_campaign(played, d20_group):
    Campaign.objects.filter(pk=played.campaign.pk).update(screen_token="screen-secret")
    response = played.gm.get("export_campaign")
    text = gzip.decompress(response.getvalue()).decode()
    assert re.search(r"the-sunken-road-[\d-]+\.json\.gz", response["Content-Disposition"])
    assert json.loads(text)["version"] == 8
    for secret in (
        played.campaign.invite_token,
        "screen-secret",
        played.ana.user.username,
        d20_group.mira.pk,
    ):
        assert secret not in text


def test_everything_comes_back_under_new_ids_as_often_as_it_is_imported(played):
    file, original = played.gm.get("export_campaign").getvalue(), rows_of(played.campaign)
    assert all(original.values())
    old_ids = set(re.findall(rb"[0-9a-f]{16}", gzip.decompress(file)))
    for _ in range(2):
        result = send_campaign(played.gm, file)
        assert "Importing, 100%" in result.text
        assert "Imported. You are the GM." in result.text
        assert rows_of(result.campaign) == original
        assert sheets_of(result.campaign) == sheets_of(played.campaign)
        assert not old_ids & set(re.findall(rb'"([0-9a-f]{16})"', exported(result.campaign)))
        assert result.campaign.invite_token != played.campaign.invite_token
    assert rows_of(played.campaign) == original


def test_a_player_gets_their_seat_back_with_their_character_and_private_rolls(played, d20_group):
    campaign = send_campaign(d20_group.gm, exported(played.campaign)).campaign
    gm, ana, ben = campaign.members.all()
    assert [(seat.user, seat.is_gm) for seat in (gm, ana, ben)] == [
        (d20_group.gm.user, True),
        *[(None, False)] * 2,
    ]
    Client().post(seat_link(by=gm, member=ana))
    ana.refresh_from_db()
    assert ana.user
    assert ana.characters.get().name == "Mira"
    assert [visible(Viewer.of(seat)).filter(text="Mira’s secret").count() for seat in (ana, ben)] == [1, 0]


def test_the_importer_takes_the_exporters_seat_and_is_the_senior_gm(group):
    cleo = Person(group.campaign, "Cleo", is_gm=True)
    Member.objects.filter(pk=cleo.member.pk).update(promoted=timezone.now())
    gms = send_campaign(cleo, cleo.get("export_campaign").getvalue()).campaign.members.filter(is_gm=True)
    assert [(gm.name, gm.user, gm.promoted is None) for gm in gms] == [
        ("Gwen", None, False),
        ("Cleo", cleo.user, True),
    ]


def test_a_file_without_a_gm_still_seats_the_importer(group):
    file = exported(group.campaign).replace(b'"is_gm":true', b'"is_gm":false')
    assert send_campaign(group.gm, file).campaign.members.get(is_gm=True).user == group.gm.user


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_opens(played, encoding):
    file = json.dumps(json.loads(exported(played.campaign)), indent=2, ensure_ascii=False, sort_keys=True)
    assert rows_of(send_campaign(played.gm, file.encode(encoding)).campaign) == rows_of(played.campaign)


def test_nobody_sees_an_import_under_way_and_stopping_it_leaves_nothing(played):
    entries = Entry.objects.count()
    job = Import(read_campaign(io.BytesIO(exported(played.campaign))), user=played.gm.user)
    steps = job.steps()
    while Entry.objects.count() == entries:
        next(steps)
    assert played.gm.client.get(reverse("files", args=[job.campaign.pk])).status_code == 404
    steps.close()
    assert (Campaign.objects.count(), Entry.objects.count()) == (1, entries)


def test_a_database_error_is_shown_and_leaves_nothing(played, monkeypatch):
    def unnumbered(table, values):
        if table == Entry._meta.db_table:
            values[Entry._meta.get_field("number")][-1] = None
        return Batch(table, values)

    monkeypatch.setattr("rolls.transfer.saving.Batch", unnumbered)
    result = send_campaign(played.gm, exported(played.campaign))
    assert "nothing was imported" in result.text
    assert result.campaign is None


def test_what_a_killed_import_left_goes_with_the_next_one(group):
    long_ago = timezone.now() - timedelta(days=2)
    Campaign.objects.update(created=long_ago)
    Campaign.objects.create(name="Killed", ruleset="2d8", created=long_ago)
    Campaign.objects.create(name="Under way", ruleset="2d8")
    send_campaign(group.gm, exported(group.campaign))
    assert sorted(Campaign.objects.values_list("name", flat=True)) == [*["The Sunken Road"] * 2, "Under way"]


def test_queries_do_not_grow_with_the_log(played, monkeypatch):
    monkeypatch.setattr("rolls.transfer.inserting._TURN_SECONDS", 3600)

    def queries():
        with CaptureQueriesContext(connection) as made:
            send_campaign(played.gm, played.gm.get("export_campaign").getvalue())
        return len(made)

    few = queries()
    for _ in range(15):
        write_note(tap(played.gm), text="More", audience="everyone")
    assert queries() == few
