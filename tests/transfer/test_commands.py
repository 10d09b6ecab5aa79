import json
import threading

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test import Client

from campaigns.accounts.onboarding import setup_path
from campaigns.models import Campaign, Member, User
from rolls.notes.services import write_note
from rolls.transfer import terminal
from rolls.transfer.export import export_campaign
from tests.group import Group
from tests.remote_group import seat_group
from tests.transfer.evening import play, tap
from tests.transfer.helpers import CHARACTERS, SKILLS, exported, rows_of, run, sheets_of


@pytest.fixture
def file(tmp_path):
    def write(data, name="file.csv"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return write


def test_a_dry_run_without_a_campaign_prints_what_it_read_and_needs_no_database(file):
    shown = run("import_file", file("NAME;Spot;Agility\r\nBjörn;+2;".encode("cp1252")), "--dry-run")
    assert shown == '{"character": "Björn", "agility": 0, "spot": 2}\n'


def test_a_dry_run_with_a_campaign_previews_and_a_real_one_saves(group, file):
    before, arguments = sheets_of(group.campaign), [file(CHARACTERS), "--campaign", group.campaign.pk]
    assert "Characters: 2 new, 0 changed, 1 unchanged" in run("import_file", *arguments, "--dry-run")
    assert sheets_of(group.campaign) == before
    assert "New: Old Tam (Hero points 3, Agility -2, " in run("import_file", *arguments)
    assert group.campaign.characters.count() == 5


def test_without_the_right_campaign_both_commands_list_them(group, file):
    for arguments in (
        ["export_campaign", "--what=skills"],
        ["export_campaign", "nope"],
        ["import_file", file(SKILLS)],
    ):
        with pytest.raises(
            CommandError,
            match=f"{group.campaign.pk}  {group.campaign.created:%Y-%m-%d %H:%M} UTC  “The Sunken Road”",
        ):
            run(*arguments)


def test_export_by_itself_lists_the_campaigns_as_its_output(server):
    assert (server.run("export").returncode, server.run("export").stdout) == (0, "")
    campaign = server.call(seat_group).campaign
    done = server.run("export")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == f"{campaign.pk}  {campaign.created:%Y-%m-%d %H:%M} UTC  “The Sunken Road”\n"


def test_mistakes_get_a_message(group, file, tmp_path):
    pk, taken = group.campaign.pk, file("precious", "taken.json")
    Campaign.objects.update(archived=True)
    for message, *arguments in (
        ("Can't read", "import_file", tmp_path / "missing.csv"),
        ("Row 2, column “Spot”", "import_file", file("Name,Spot\nA,1.5", "bad.csv"), "--dry-run"),
        ("archived", "import_file", file(SKILLS), "--campaign", pk),
        ("Leave out --campaign", "import_file", file(exported(group.campaign), "c.json"), "--campaign", pk),
        ("File exists", "export_campaign", pk, "-o", taken),
        ("--what skills", "export_campaign", pk, "-o", tmp_path / "skills.csv"),
        (".csv or .xlsx", "export_campaign", pk, "--what", "skills", "-o", tmp_path / "skills.ods"),
    ):
        with pytest.raises(CommandError, match=message):
            run(*arguments)
    assert taken.read_text() == "precious"


@pytest.mark.parametrize("name", ["skills.csv", "characters.xlsx"])
def test_sheets_are_exported_in_the_form_that_is_imported(group, tmp_path, name):
    run("export_campaign", group.campaign.pk, "--what", name.split(".")[0], "-o", tmp_path / name)
    assert "0 new, 0 changed" in run("import_file", tmp_path / name, "--campaign", group.campaign.pk)


def test_an_export_goes_to_standard_output(played, capsysbinary):
    run("export_campaign", "--campaign", played.campaign.pk)
    assert capsysbinary.readouterr().out == exported(played.campaign)


def test_an_imported_campaign_belongs_to_the_owner(played, d20_group, file):
    User.objects.filter(pk=d20_group.gm.user.pk).update(is_owner=True)
    path = file(exported(played.campaign), "campaign.json")
    assert "characters: 5" in run("import_file", path, "--dry-run")
    assert Campaign.objects.count() == 2
    run("import_file", path)
    assert d20_group.gm.user.seats.filter(is_gm=True).count() == 2


def test_in_an_empty_install_whoever_sets_it_up_is_the_gm(played, tmp_path):
    original = rows_of(played.campaign)
    run("export_campaign", played.campaign.pk, "--output", path := tmp_path / "campaign.json.gz")
    Campaign.objects.all().delete()
    User.objects.all().delete()
    assert "open the setup link" in run("import_file", path)
    Client().post(setup_path(), {"username": "gwen", "password": "long enough 1", "again": "long enough 1"})
    seat = Member.objects.get(user__is_owner=True)
    assert (seat.name, seat.is_gm, rows_of(seat.campaign)) == ("Gwen", True, original)


def export_during_play():
    group = Group("2d8")
    campaign = play(group)
    before = exported(campaign)

    def write_a_note():
        write_note(tap(group.ana), text="Meanwhile", audience="everyone")
        connection.close()

    chunks = export_campaign(campaign)
    first = next(chunks)
    (writer := threading.Thread(target=write_a_note)).start()
    writer.join()
    return before, first + b"".join(chunks), exported(campaign)


def test_an_export_is_one_moment_and_play_goes_on_during_it(shared_server):
    before, during, after = shared_server.call(export_during_play)
    assert during == before
    assert json.loads(after)["entries"][-1]["text"] == "Meanwhile"


def test_long_work_shows_its_progress_apart_from_its_output(played, tmp_path, monkeypatch, capsys):
    tqdm = terminal.tqdm
    monkeypatch.setattr(terminal, "tqdm", lambda **options: tqdm(**options | {"delay": 0}))
    run("export_campaign", played.campaign.pk, "-o", tmp_path / "road.json")
    run("import_file", tmp_path / "road.json")
    printed = capsys.readouterr()
    assert all(f"{doing}: 100%" in printed.err for doing in ("Exporting", "Checking", "Saving"))
    assert not printed.out


def test_a_wrong_path_gets_one_plain_line_and_makes_no_file(shared_server, tmp_path):
    unplugged = tmp_path / "usb"
    for arguments, start in (
        (["backup", f"{unplugged}/"], f"There is no folder {unplugged}."),
        (["import", unplugged, "--dry-run"], f"Can't read {unplugged}:"),
    ):
        done = shared_server.run(*arguments)
        assert (done.returncode, done.stderr.startswith(start), done.stderr.count("\n")) == (1, True, 1)
    assert not unplugged.exists()
