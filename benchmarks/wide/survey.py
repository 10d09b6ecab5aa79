from collections import defaultdict
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path

from .. import servers
from ..report import show
from ..seed.years import campaign_with
from . import browser, called, commands, crowds, importing, search, stalls, views

SIZES = {
    # Rolls, characters, skills, attempts at the open challenge, and times the usual prep.
    "small": (1000, 0, 0, 20, 1),
    "large": (100_000, 50, 300, 200, 10),
}
TITLES = {
    "crowds": "Crowds",
    "stalls": "Another table's worst roll, ms",
    "browser": "A page that has received 2,000 rolls, with Chromium's CPU slowed fourfold",
    "commands": "Commands",
    "search": "Search at 1,000 and at 100,000 rolls, best ms",
    "views": "Views, median ms",
}


async def run(folder: Path, parts: Collection[str], *, with_postgresql: bool) -> None:
    if "called" in parts:
        await called.run(folder / "called")
    if {"import", "commands"} & {*parts}:
        await importing.run(folder / "import")
    if TITLES.keys() & parts:
        await _by_database(folder, parts, with_postgresql=with_postgresql)


async def _by_database(folder: Path, parts: Collection[str], *, with_postgresql: bool) -> None:
    # By part, row and column.
    found: defaultdict[str, defaultdict[str, dict[str, object]]] = defaultdict(lambda: defaultdict(dict))
    with ExitStack() as stack:
        clusters = {"SQLite": ""}
        if with_postgresql:
            clusters["PostgreSQL"] = stack.enter_context(servers.postgresql(folder / "postgresql"))
        for database, cluster in clusters.items():
            for size in SIZES:
                column = f"{database}, {size}"
                for part, rows in (await _survey(folder / column, cluster, size, parts)).items():
                    for row, value in rows.items():
                        found[part][row][column] = value
    for part, rows in found.items():
        columns = list(dict.fromkeys(column for row in rows.values() for column in row))
        lines = [[name, *(row.get(column, "") for column in columns)] for name, row in rows.items()]
        show(TITLES[part], ["", *columns], lines)


async def _survey(folder: Path, cluster: str, size: str, parts: Collection[str]) -> dict[str, dict]:
    wanted = {
        "browser": browser.measure if size == "small" and not cluster else None,
        "crowds": crowds.measure if size == "large" else None,
        # It makes a large campaign of its own.
        "stalls": stalls.measure if size == "small" else None,
        # So does this, and it rewrites every log.
        "search": search.measure if size == "small" else None,
        "commands": commands.measure,
        # Last, since it ends by deleting the campaign.
        "views": views.measure,
    }
    steps = {part: measure for part, measure in wanted.items() if measure and part in parts}
    if not steps:
        return {}
    with servers.tableside(folder, cluster) as server:
        table = server.start().call(campaign_with, *SIZES[size])
        return {part: await measure(server, table) for part, measure in steps.items()}
