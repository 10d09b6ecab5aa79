import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaigns.models import Campaign
from campaigns.spreadsheets.export import KINDS, export_table
from rolls.transfer.export import count_rows, export_campaign, gzipped
from rolls.transfer.terminal import NO_CAMPAIGNS, FileCommand, campaign_lines, find_campaign, progress_bar


class Command(FileCommand):
    help = "Export a whole campaign as JSON, or its skills or characters as CSV or XLSX."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", nargs="?", help="the campaign's id; leave it out to list the campaigns")
        parser.add_argument("--campaign", metavar="ID", help="the same, as an option")
        parser.add_argument("--what", choices=["campaign", *KINDS], default="campaign")
        parser.add_argument(
            "-o",
            "--output",
            type=Path,
            metavar="FILE",
            help="a new file: .json or .json.gz, else .csv or .xlsx (default: standard output)",
        )

    def handle(self, *, what: str, output: Path | None, **options: Any) -> None:
        campaign_id = options["campaign"] if options["id"] is None else options["id"]
        if campaign_id is None and output is None and what == "campaign":
            self._list_campaigns()
            return
        campaign = find_campaign(campaign_id, how="Run “tableside export ID”")
        suffix = output.suffix.lower() if output else ""
        if suffix not in (("", ".json", ".gz") if what == "campaign" else ("", ".csv", ".xlsx")):
            raise CommandError(
                "A campaign is .json or .json.gz; --what skills or characters is .csv or .xlsx."
            )
        if what == "campaign":
            self._export_campaign(campaign, output, packed=suffix == ".gz")
        else:
            _write([export_table(campaign, what, "xlsx" if suffix == ".xlsx" else "csv")], output)
        if output:
            self.stdout.write(f"Saved {output}")

    def _list_campaigns(self) -> None:
        if lines := campaign_lines():
            self.stdout.write("\n".join(lines))
        else:
            self.stderr.write(NO_CAMPAIGNS)

    def _export_campaign(self, campaign: Campaign, output: Path | None, *, packed: bool) -> None:
        with progress_bar("Exporting", total=count_rows(campaign)) as bar:
            chunks = export_campaign(campaign, on_rows=bar.update)
            with closing(gzipped(chunks) if packed else chunks) as out:
                _write(out, output)


def _write(chunks: Iterable[bytes], path: Path | None) -> None:
    try:
        if path:
            _write_new(chunks, path)
        else:
            sys.stdout.buffer.writelines(chunks)
    except OSError as error:
        raise CommandError(f"Can't write {path or 'the export'}: {error.strerror}.") from error


def _write_new(chunks: Iterable[bytes], path: Path) -> None:
    """Write a new file, and remove it if writing fails.

    An existing file is never replaced. Only the file's owner can read it, as it holds the GM's secrets.
    """
    path.touch(mode=0o600, exist_ok=False)
    try:
        with path.open("wb") as file:
            file.writelines(chunks)
    except BaseException:
        path.unlink()
        raise
