"""An earlier release's data folder and backups open, through every migration, with everyone signed in."""

import json
from zipfile import ZipFile

import httpx
import pytest
from django.urls import reverse

from campaigns.models import new_id
from tests.real_server import POSTGRESQL
from tests.server.stored import FOLDER

pytestmark = pytest.mark.parametrize(
    "release", sorted(FOLDER.glob("[0-9]*/")), ids=lambda folder: folder.name
)


def assert_everyone_plays_on(server, browsers_file):
    browsers = json.loads(browsers_file.read_text())
    assert len(browsers) == 3
    for name, old in browsers.items():
        table, note = (reverse(view, args=[old["campaign"]]) for view in ("table", "note"))
        # The token is that of a page left open across the upgrade.
        headers = {"X-CSRFToken": old["token"], "HX-Request": "true"}
        form = {"key": new_id(), "text": f"Still here, says {name}", "audience": "everyone"}
        with httpx.Client(base_url=server.url, cookies=old["cookies"], timeout=30) as browser:
            assert browser.get(table).status_code == 200
            # Under 1.0.0's names they must have been carried over by now.
            for cookie in old["cookies"].keys() & {"csrftoken", "sessionid"}:
                browser.cookies.delete(cookie)
            assert browser.post(note, data=form, headers=headers).status_code == 204
            assert form["text"] in browser.get(table).text


@pytest.mark.one_database
def test_a_data_folder(release, new_server):
    server = new_server(env={"DATABASE_URL": ""})
    with ZipFile(release / "sqlite-data.zip") as archive:
        archive.extractall(server.data_dir)
    assert_everyone_plays_on(server.start(), release / "sqlite-browsers.json")


def test_a_backup(release, new_server):
    server, engine = new_server(), "postgresql" if POSTGRESQL else "sqlite"
    done = server.run("restore", release / f"{engine}-backup.zip")
    assert done.returncode == 0, done.stderr
    assert_everyone_plays_on(server.start(), release / f"{engine}-browsers.json")
