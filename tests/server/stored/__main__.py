import gzip
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.real_server import Server

from . import FOLDER

with TemporaryDirectory() as scratch:
    server, copy = Server(Path(scratch), env={"DATABASE_URL": ""}), Path(scratch, "copy")
    server.start("--demo").close()
    with closing(sqlite3.connect(server.data_dir / "tableside.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    (FOLDER / f"{version('tableside')}.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
