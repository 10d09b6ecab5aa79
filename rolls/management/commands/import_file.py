import io
from contextlib import closing
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandError, CommandParser
from django.utils.text import capfirst

from campaigns.models import User
from campaigns.spreadsheets.command_options import TableOptions, add_table_options
from campaigns.spreadsheets.existing import Existing
from campaigns.spreadsheets.normal_form import NormalForm
from campaigns.spreadsheets.opening import Spreadsheet
from campaigns.spreadsheets.plan import ImportPlan
from campaigns.spreadsheets.services import import_file
from campaigns.spreadsheets.sheets import MAX_MB
from campaigns.support.problems import BadFile, quoted
from campaigns.support.refusal import ARCHIVED
from campaigns.support.uploads import is_campaign_file, is_our_export
from rolls.transfer import reading
from rolls.transfer.document import Document
from rolls.transfer.saving import Import
from rolls.transfer.schema import SECTIONS
from rolls.transfer.terminal import FileCommand, find_campaign, progress_bar


class Command(FileCommand):
    help = "Import a campaign from JSON, skills or characters from CSV or XLSX, or stat blocks from text."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--campaign", metavar="ID", help="the campaign that skills or characters go into")
        parser.add_argument(
            "--dry-run",
            action="store_true",
            help="save nothing: print what was read or, with --campaign, what would change",
        )
        add_table_options(parser)

    def handle(self, *, file: Path, campaign: str | None, dry_run: bool, **options: Any) -> None:
        try:
            with _open(file) as source:
                is_json = is_campaign_file(source) or file.suffix.lower() == ".json"
                if is_our_export(source) if campaign else is_json:
                    self._campaign(source, campaign, dry_run)
                    return
                given = TableOptions.among(options)
                spreadsheet = given.open(source.read(MAX_MB * 2**20 + 1), file.name)
            if dry_run and not campaign:
                self._show(spreadsheet, given)
            else:
                self._tables(spreadsheet, given, campaign, dry_run)
        except BadFile as error:
            raise CommandError(f"Nothing was imported.\n{error}") from error

    def _show(self, file: Spreadsheet, given: TableOptions) -> None:
        read = NormalForm(file, given.choices(file, Existing.of(None)))
        given.require_ready(read)
        self.stdout.write("\n".join(read.lines))
        for note in read.notes:
            self.stderr.write(note)

    def _tables(self, file: Spreadsheet, given: TableOptions, campaign_id: str | None, dry_run: bool) -> None:
        campaign = find_campaign(campaign_id, how="Add --campaign ID")
        if campaign.archived:
            raise CommandError(ARCHIVED)
        file.require_fit(campaign)
        choices = given.choices(file, Existing.of(campaign))
        given.require_ready(plan := ImportPlan(campaign, file, choices))
        if not dry_run:
            plan, _ = import_file(campaign=campaign, file=file, choices=choices)
            given.require_ready(plan)
        for section in plan.sections:
            for change in section.changes:
                verb = "New" if change.is_new else "Changed"
                self.stdout.write(f"{verb}: {change.row.name} ({', '.join(change.details) or 'blank'})")
            for change in section.shown:
                if change.not_taken:
                    self.stdout.write(f"Not taken for {change.row.name}: {'; '.join(change.not_taken)}.")
            self.stdout.write(f"{capfirst(section.noun)}: {section.summary}.")
        self.stdout.write("\n".join([*plan.notes, "Nothing was saved." if dry_run else "Saved."]))

    def _campaign(self, file: IO[bytes], campaign_id: str | None, dry_run: bool) -> None:
        if campaign_id:
            raise CommandError(
                "Here a campaign or adventure file always makes a new campaign. Leave out --campaign."
            )
        with progress_bar("Checking") as bar:

            def watch(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            document = reading.read_campaign(file, watch=watch)
        self.stdout.write(f"campaign: {quoted(document.campaign.name)}\nruleset: {document.campaign.ruleset}")
        for section in SECTIONS:
            self.stdout.write(f"{section.name}: {document.counts[section.name]}")
        if not dry_run:
            self._save(document)

    def _save(self, document: Document) -> None:
        owner = User.objects.filter(is_owner=True).first()
        job = Import(document, user=owner)
        with progress_bar("Saving", total=document.counts.total()) as bar, closing(job.steps()) as steps:
            for saved in steps:
                bar.update(saved)
        self.stdout.write(f"Saved as campaign {job.campaign.pk}.")
        if owner:
            self.stdout.write(f"Its GM is the server's owner, {owner.get_username()}.")
        else:
            self.stdout.write("Run “tableside” and open the setup link that it prints: you will be the GM.")
        if not document.is_adventure:
            self.stdout.write("Give the players their seats again under Manage, Members.")


def _open(path: Path) -> IO[bytes]:
    """Open a file that can be read more than once. A pipe can't, so it is read into memory."""
    try:
        file = path.open("rb")
        if file.seekable():
            return file
        with file:
            return io.BytesIO(file.read(reading.MAX_UNPACKED_MB * 2**20 + 1))
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from error
