"""Stores a release's data folder and backups, with the cookies of the browsers that are signed in to them.

DATABASE_URL=postgres://… uv run python -m tests.server.stored.installs VERSION PATH/TO/tableside
"""

import json
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
import psycopg

from tests.real_server import Server
from tests.server.administered import EXTENSION, OWN_SCHEMA, plain_roles_database

from . import FOLDER

# As if they went on playing every week, so that the stored sign-ins never run out.
KEEP_SIGNED_IN = "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'"
TOKEN = re.compile(r'"X-CSRFToken": "(\w+)"')


def sign_in(server, link):
    with httpx.Client(base_url=server.url, timeout=30, follow_redirects=True) as browser:
        browser.post(link, data={"csrfmiddlewaretoken": TOKEN.search(browser.get(link).text)[1]})
        home = browser.get("/").text
        campaign = re.search(r"/c/(\w+)/", home)[1]
        return {"cookies": dict(browser.cookies), "token": TOKEN.search(home)[1], "campaign": campaign}


def store(folder, command, engine, url):
    with TemporaryDirectory() as scratch:
        with closing(Server(Path(scratch), env={"DATABASE_URL": url}, command=command)) as server:
            links = server.start("--demo").links
            browsers = {name: sign_in(server, link) for name, link in links.items() if "account" not in name}
            database = psycopg.connect(url) if url else sqlite3.connect(server.data_dir / "tableside.sqlite3")
            with closing(database):
                database.execute(KEEP_SIGNED_IN)
                database.commit()
            server.run("backup", folder / f"{engine}-backup.zip").check_returncode()
        (folder / f"{engine}-browsers.json").write_text(json.dumps(browsers, indent=2) + "\n")
        if not url:
            with ZipFile(folder / "sqlite-data.zip", "w", ZIP_DEFLATED) as archive:
                for file in [server.data_dir / "secret-key", *server.data_dir.glob("tableside.sqlite3*")]:
                    archive.write(file, file.name)


if __name__ == "__main__":
    folder, command = FOLDER / sys.argv[1], Path(sys.argv[2]).absolute()
    folder.mkdir()
    store(folder, command, "sqlite", "")
    with plain_roles_database(OWN_SCHEMA, EXTENSION) as url:
        store(folder, command, "postgresql", url)
