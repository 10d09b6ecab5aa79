"""The `tableside` command: how long each takes, and the most memory that it holds."""

import time

import psutil

from tests.real_server import Server

from .. import servers
from ..cast import Table
from ..ledger import Ledger
from ..phones import Party, disconnect


async def measure(server: Server, table: Table) -> dict[str, object]:
    found: dict[str, object] = {}
    export, backup = server.folder / "campaign.json.gz", server.folder / "backup.zip"
    server.kill()
    sheets = server.folder / "characters.xlsx"
    commands = {
        "export": ["export", table.id, "--output", export],
        "export of characters": ["export", table.id, "--what", "characters", "--output", sheets],
        "import of characters": ["import", sheets, "--campaign", table.id],
        "backup": ["backup", backup],
        "import": ["import", export],
        # Which also takes the imported campaign away again.
        "restore": ["restore", backup],
        "sign-in-link": ["sign-in-link"],
    }
    for name, command in commands.items():
        found[f"{name}, s"], found[f"{name}, MB"] = run(server, command)
    party, started = Party(server.port, table, Ledger()), time.perf_counter()
    server.start()
    await party.gm.get(table.url("table"))
    found["start-up to first page, s"] = time.perf_counter() - started
    found["start-up to first page, MB"] = servers.resident_kb(server) / 1024
    disconnect([party])
    return found


def run(server: Server, command: list[object]) -> tuple[float, float]:
    """Run a command and sample its memory, since the system's peak includes the benchmark's own."""
    started, peak = time.perf_counter(), 0
    with (log := server.folder / "command").open("w") as output:
        line = [server.command, *map(str, command)]
        process = psutil.Popen(line, env=server.env, cwd=server.folder, stdout=output, stderr=output)
    while process.poll() is None:
        time.sleep(0.02)
        peak = max(peak, process.memory_info().rss)
    if process.returncode:
        raise RuntimeError(f"tableside {command[0]} failed: {log.read_text()}")
    return time.perf_counter() - started, peak / 2**20
