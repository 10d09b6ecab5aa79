import argparse
import gc
import json
import os
import resource
import tempfile
from pathlib import Path

import django
import uvloop

from .report import show

FIGURES = {
    "throughput_ratio": ("Moves/s in an evening at many tables, ours / baseline", "3 or more"),
    "latency_ratio": ("Median tap to the last of 6 pages, ours / baseline", "0.4 or less"),
    "lost": ("Deliveries lost or doubled", "0"),
    "stream_kb": ("KB for each idle stream with a board", "15 or less"),
    "history_ratio": ("Time at 100,000 rolls / at 1,000, worst request", "1.2 or less"),
    "page_kb": ("KB in a player's first page load", "100 or less"),
}
WIDE = ("called", "import", "crowds", "stalls", "browser", "commands", "search", "views")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="See docs/performance.md.")
    parser.add_argument("--quick", action="store_true", help="fewer tables and streams, about a minute")
    parser.add_argument("--json", action="store_true", help="end with the six figures as one line of JSON")
    parser.add_argument(
        "--wide", nargs="*", choices=WIDE, help="instead, these parts of the wide survey, or all of them"
    )
    parser.add_argument("--sqlite-only", action="store_true", help="leave PostgreSQL out of the wide survey")
    options = parser.parse_args()
    _prepare()
    with tempfile.TemporaryDirectory(prefix="tableside-bench-") as folder:
        (_headline if options.wide is None else _wide)(Path(folder), options)


def _prepare() -> None:
    """Set up Django, which the driver needs for its URLs alone, and allow a socket for each page."""
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))
    gc.disable()


def _headline(folder: Path, options: argparse.Namespace) -> None:
    from . import headline, servers

    servers.redis_server()
    figures = uvloop.run(headline.measure(folder, headline.QUICK if options.quick else headline.FULL))
    rows = [[label, figures[key], limit] for key, (label, limit) in FIGURES.items()]
    show("In all", ["Figure", "Measured", "Must be"], rows)
    if options.json:
        print(json.dumps({key: round(value, 3) for key, value in figures.items()}))


def _wide(folder: Path, options: argparse.Namespace) -> None:
    from .wide import survey

    uvloop.run(survey.run(folder, options.wide or WIDE, with_postgresql=not options.sqlite_only))


if __name__ == "__main__":
    main()
