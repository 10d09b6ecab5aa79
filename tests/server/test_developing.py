"""The README's way to edit and reload."""

import re
import shutil
import sys

import httpx
import pytest
from django.conf import settings

from config.develop import WATCHED
from tests.real_server import free_port, wait_for
from tests.remote_group import seat_group

DEBUG_PAGE = "Django tried these URL patterns"


@pytest.fixture
def developing(new_server, tmp_path):
    """The README's command, running in a copy of the source."""
    words = re.search(r"^uv run python (-m config.*)$", (settings.BASE_DIR / "README.md").read_text(), re.M)
    command = tmp_path / "develop"
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" {words[1]} "$@"\n')
    command.chmod(0o700)
    server = new_server(command=command, env={"DATABASE_URL": ""})
    for name in WATCHED:
        shutil.copytree(settings.BASE_DIR / name, server.folder / name)
    server.port = free_port()
    server.start()
    server.env["TABLESIDE_DATA_DIR"] = str(server.folder / ".dev-data")
    return server


def text_at(server, path):
    try:
        return httpx.get(server.url + path, timeout=30).text
    except httpx.TransportError:
        return ""


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def test_edits_show_with_debug_pages_and_a_live_log(developing, remote):
    assert DEBUG_PAGE in text_at(developing, "/nowhere/")
    assert not developing.data_dir.exists()
    group = developing.call(seat_group)
    page = remote(developing, group.ben).listen(reconnect=True)

    edit(developing.folder / "config/views.py", '"ok"', '"edited')
    wait_for(lambda: "SyntaxError" in developing.output)
    edit(developing.folder / "config/views.py", '"edited', '"edited"')
    edit(developing.folder / "templates/base.html", "</body>", "Edited</body>")
    wait_for(lambda: text_at(developing, "/healthz") == "edited")
    wait_for(lambda: "Edited" in text_at(developing, "/sign-in/"))

    (developing.folder / "static/css/theme.css").write_text(".edited { color: red; }")
    wait_for(lambda: text_at(developing, "/static/css/theme.css") == ".edited{color:red}")
    assert "max-age=0" in httpx.get(f"{developing.url}/static/css/theme.css").headers["Cache-Control"]

    wait_for(lambda: page.names.count("ready") > 1)
    assert remote(developing, group.gm).post("note", text="Dusk").status_code == 204
    wait_for(lambda: page.entries)


def test_the_command_shows_no_debug_page_whatever_the_environment_says(new_server):
    server = new_server(
        env={"DJANGO_SETTINGS_MODULE": "config.debug_settings", "DATABASE_URL": ""}, migrated=True
    ).start()
    assert "Nothing here" in text_at(server, "/nowhere/")
