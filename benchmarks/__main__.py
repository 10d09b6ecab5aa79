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
    "throughput_ratio": ("Moves/s in an evening at many tables, ours / baseline", "2 or more"),
    "latency_ratio": ("Median tap to the last of 6 pages, ours / baseline", "0.5 or less"),
    "lost": ("Deliveries lost or doubled", "0"),
    "stream_kb": ("KB for each idle stream with a board", "15 or less"),
    "history_ratio": ("Time at 100,000 rolls / at 1,000, worst request", "1.2 or less"),
    "page_kb": ("KB in a player's first page load", "120 or less"),
}


def main() -> None:
    options = _parser().parse_args()
    if options.run is _headline:
        # The two stacks start from copies of one SQLite file.
        os.environ.pop("DATABASE_URL", None)
    _prepare()
    with tempfile.TemporaryDirectory(prefix="tableside-bench-") as folder:
        options.run(Path(folder), options)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Measure the headline figures against the baseline. See docs/performance.md.",
        epilog="With DATABASE_URL set, stalls and survey make scratch databases on that PostgreSQL server.",
    )
    parser.add_argument("--quick", action="store_true", help="fewer tables and streams, about a minute")
    parser.add_argument("--json", action="store_true", help="end with the six figures as one line of JSON")
    parser.set_defaults(run=_headline)
    others = parser.add_subparsers(title="other benchmarks")
    others.add_parser("stalls", help="a table's worst roll beside a busy campaign").set_defaults(run=_stalls)
    others.add_parser("survey", help="every address, in a small and a large campaign").set_defaults(
        run=_survey
    )
    return parser


def _prepare() -> None:
    """Set up Django, which the driver needs only for its URLs, and allow a socket for each page."""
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


def _stalls(folder: Path, options: argparse.Namespace) -> None:
    from .stalls import worst_rolls

    found = uvloop.run(worst_rolls.measure(folder))
    show("Another table's worst roll, which must be 250 ms or less", ["Beside", "ms"], found.items())


def _survey(folder: Path, options: argparse.Namespace) -> None:
    from .survey import addresses

    small, large = (
        uvloop.run(addresses.measure(folder / name, size)) for name, size in addresses.SIZES.items()
    )
    rows = [[request, small.get(request, ""), large.get(request, "")] for request in small | large]
    show("Every address, median ms", ["Request", "Small campaign", "Large campaign"], rows)


if __name__ == "__main__":
    main()
