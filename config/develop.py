"""Serves with debug pages, and starts again whenever a file changes: `python -m config.develop`."""

import sys
from pathlib import Path

from watchfiles import run_process

from . import cli

ROOT = Path(__file__).resolve().parent.parent
WATCHED = ["config", "campaigns", "rolls", "templates", "static"]
# Keep debug pages off the network, and unfinished migrations away from the data of real games.
DEFAULTS = ["--host", "127.0.0.1", "--data-dir", str(ROOT / ".dev-data")]

if __name__ == "__main__":
    arguments = [*DEFAULTS, *sys.argv[1:]]
    run_process(*(ROOT / name for name in WATCHED), target=cli.run, args=(arguments, "config.debug_settings"))
