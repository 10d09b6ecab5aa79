"""The heaviest things that a GM can do with scenes, sessions, the journal and files."""

import asyncio
import csv
import io
from collections.abc import Awaitable, Callable

from campaigns.spreadsheets.sheets import MAX_MB, MAX_ROWS
from campaigns.spreadsheets.stat_blocks.blocks import MAX_TEXT
from campaigns.spreadsheets.weapon_changes import MAX_CHANGED
from campaigns.support.limits import MAX_CHARACTERS, MAX_SKILLS
from rolls.models.prep import MAX_CUES, MAX_SCENES
from rolls.pictures.encoding import MAX_MEGAPIXELS
from tests.real_server import Server

from ..forms import accepting
from ..phones import Party, Phone, Unexpected, connect, disconnect
from ..seed.keepsakes import fill_journal, largest_picture
from ..seed.prep import fill_prep, largest_to_add, merge_evenings, stat_blocks
from ..seed.tables import seat_d20_table, seat_tables

# Functions that start a job, by the job's name.
Jobs = dict[str, Callable[[], Awaitable[object]]]

EVENINGS = 50
SEATS = 6
# Of a longer paste, the GM is asked to pick some.
STAT_BLOCKS = 100


class HeavyPrep:
    """Fills a campaign with scenes, and makes new campaigns that exchange the largest files."""

    def __init__(self, server: Server, crowded: Party) -> None:
        self.gm, self.url, table = crowded.gm, crowded.table.url, crowded.table
        self.ids = server.call(fill_prep, table.id)
        self.earlier, self.later = server.call(merge_evenings, table.id, EVENINGS)
        tables = server.call(seat_tables, 1, SEATS, 200) + server.call(seat_tables, 2, SEATS, 0, MAX_SKILLS)
        tables.append(server.call(seat_d20_table))
        server.call(largest_to_add, tables[0].id)
        server.call(fill_journal, table.id)
        self.parties = [Party(server.port, each, crowded.ledger) for each in tables]
        self.author, self.reader, self.importer, self.paster = (party.gm for party in self.parties)

    async def jobs(self) -> Jobs:
        await connect(self.parties)
        adventure = (await self.author.get(self.author.table.url("export_adventure"))).body
        blank = await self.importer.get(self.importer.table.url("export_table", "characters", "csv"))
        full, long = _full_cast(blank.body), _long_sheet()
        picture, pasted = largest_picture(), stat_blocks(STAT_BLOCKS, MAX_TEXT // STAT_BLOCKS - 10)
        return {
            f"picking a scene of {MAX_CUES} long challenges and slow Markdown": self.pick,
            "that scene's page, with its odds": lambda: self.gm.get(self.url("scene", self.ids["scene_id"])),
            "posting its text, and launching a challenge": self.play,
            f"the list of {MAX_SCENES} full scenes, and moving the last to the top": self.arrange,
            "copying them for another group": lambda: self.gm.post(self.url("copy_campaign"), name="Copy"),
            "adding the largest adventure": lambda: _add(
                self.reader, "import_adventure", "a.json", adventure
            ),
            "a search of 100,000 rolls": lambda: self.gm.get(f"{self.url('history')}?q=unicorn"),
            "searches of a full journal and full prep": self.search_writings,
            f"a picture of {MAX_MEGAPIXELS} megapixels": lambda: self.illustrate(picture),
            f"pasting {STAT_BLOCKS} stat blocks, and saving them": lambda: self.paste(pasted),
            f"merging two sessions of {EVENINGS} evenings": self.merge,
            "their recap, file and chat text": self.recap,
            "deleting that session": lambda: self.gm.post(self.url("delete_session", self.earlier)),
            f"a preview of {MAX_ROWS:,} rows in {MAX_MB} MB": lambda: self.preview(long),
            "saving a full cast from a spreadsheet": lambda: _add(
                self.importer, "import_table", "a.csv", full
            ),
        }

    def close(self) -> None:
        disconnect(self.parties)

    async def pick(self) -> None:
        await self.gm.post(self.url("pick_scene", self.ids["scene_id"]))
        await self.gm.get(self.url("table"))

    async def play(self) -> None:
        await self.gm.post(self.url("read_aloud", self.ids["scene_id"]))
        await self.gm.post(self.url("launch_cue", self.ids["cue_id"]), launches=0)

    async def arrange(self) -> None:
        await self.gm.get(self.url("prep"))
        await self.gm.post(self.url("move_scene", self.ids["scene_id"]), number=1)

    async def search_writings(self) -> None:
        for view in ("journal", "history"):
            for word in ("tide", "unicorn"):
                await self.gm.get(f"{self.url(view)}?q={word}")

    async def illustrate(self, picture: bytes) -> None:
        await self.gm.upload(self.url("choose_picture", self.ids["scene_id"]), "map.jpg", picture)

    async def paste(self, text: str) -> None:
        path = self.paster.table.url("import_table")
        preview = await self.paster.post(path, text=text)
        await self.paster.post(path, text=text, **accepting(preview.body))

    async def merge(self) -> None:
        await self.gm.post(self.url("merge_session", self.later), into=self.earlier)

    async def recap(self) -> None:
        views = ("recap", "session_markdown", "session_chat")
        await asyncio.gather(*(self.gm.get(self.url(view, self.earlier)) for view in views))

    async def preview(self, file: bytes) -> None:
        try:
            await self.importer.upload(self.importer.table.url("import_table"), "long.csv", file)
        except Unexpected as refusal:
            # The file is read, and then the GM is asked to pick fewer rows.
            if refusal.status != 422:
                raise


async def _add(gm: Phone, view: str, name: str, file: bytes) -> None:
    path = gm.table.url(view)
    preview = await gm.upload(path, name, file)
    await gm.upload(path, name, file, **accepting(preview.body))


def _full_cast(exported: bytes) -> bytes:
    """Fill a campaign with NPCs who have a level in every skill, and as many weapons as a file may bring."""
    header, *_, last = rows = list(csv.reader(io.StringIO(exported.decode("utf-8-sig"))))
    skills = range(header.index("Hero points") + 1, header.index("NPC"))
    cells = ["1" if place in skills else cell for place, cell in enumerate(last)]
    cells[header.index("Weapons")] = "; ".join(
        f"Axe {number} 1d8" for number in range(MAX_CHANGED // MAX_CHARACTERS)
    )
    return _csv(
        [header, *([f"Extra {number}", *cells[1:]] for number in range(MAX_CHARACTERS - len(rows) + 1))]
    )


def _long_sheet() -> bytes:
    crafts = [f"Craft {number}" for number in range(MAX_MB * 2**20 // MAX_ROWS // 2 - 20)]
    rows = ([f"Extra {number}", "1", *"1" * len(crafts)] for number in range(MAX_ROWS))
    return _csv([["Name", "Strength", *crafts], *rows])


def _csv(rows: list[list[str]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode()
