"""An import of 100,000 rolls into a new SQLite install, in this tree and in release 1.0.0 by turns."""

from pathlib import Path

from django.urls import reverse

from tests.real_server import Server

from .. import servers
from ..cast import Table
from ..ledger import Ledger
from ..phones import Party, Phone, disconnect, seconds_for
from ..report import show
from ..seed.tables import seat_tables
from . import commands, release

FIGURES = ("tableside import, s", "tableside import, MB", "An upload, to the end of its page, s")


async def run(folder: Path) -> None:
    file = release.export_long_campaign(folder / "seed")
    with servers.tableside(folder / "ours") as ours, release.unpacked(folder / "release") as theirs:
        new, old = (_by_command(server, file) for server in (ours, theirs))
    with servers.tableside(folder / "ours-web") as ours, release.unpacked(folder / "release-web") as theirs:
        new.append(await _by_upload(ours, ours.start().call(seat_tables, 1, 6)[0], file))
        old.append(await _by_upload(theirs, release.seat_table(theirs.start()), file))
    show(
        "An import of 100,000 rolls into SQLite",
        ["Figure", "Measured", "In 1.0.0", "Ratio", "Must be"],
        [[name, a, b, a / b, "0.5 or less"] for name, a, b in zip(FIGURES, new, old, strict=True)],
    )


async def upload(gm: Phone, file: bytes) -> None:
    page = await gm.upload(reverse("import_campaign"), "campaign.json.gz", file)
    if b"Imported." not in page.body:
        raise SystemExit("An upload was not imported.")


def _by_command(server: Server, file: Path) -> list[float]:
    # A first start makes the database and compiles the code, which is no part of an import.
    server.start().kill()
    return list(commands.run(server, ["import", file]))


async def _by_upload(server: Server, table: Table, file: Path) -> float:
    party = Party(server.port, table, Ledger())
    seconds = await seconds_for(upload(party.gm, file.read_bytes()))
    disconnect([party])
    server.kill()
    return seconds
