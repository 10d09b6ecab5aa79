"""What the import and export commands share."""

import io
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import QuerySet
from tqdm import tqdm

from campaigns.models import Campaign
from campaigns.support.problems import quoted

NO_CAMPAIGNS = "This server has no campaigns yet."


class FileCommand(BaseCommand):
    requires_system_checks = []

    def run_from_argv(self, argv: list[str]) -> None:
        # Names can be in any script, so write UTF-8 whatever the locale or a Windows pipe would choose.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        super().run_from_argv(argv)


def find_campaign(campaign_id: str | None, *, how: str) -> Campaign:
    """Find the campaign that a command names.

    If there is none, the error uses `how` to say how to name one.
    """
    if campaign := _campaigns().filter(pk=campaign_id).first():
        return campaign
    problem = f"No campaign has the id {quoted(campaign_id)}." if campaign_id else "Which campaign?"
    listed = "".join(f"\n  {line}" for line in campaign_lines())
    raise CommandError(f"{problem} {how}:{listed}" if listed else NO_CAMPAIGNS)


def campaign_lines() -> list[str]:
    return [f"{row.pk}  {row.created:%Y-%m-%d %H:%M %Z}  {quoted(row.name)}" for row in _campaigns()]


def progress_bar(doing: str, *, total: int | None = None) -> Any:
    """Make a progress bar, which shows once the work has taken a second."""
    return tqdm(desc=doing, total=total, unit=" rows", delay=1, mininterval=0.5, file=sys.stderr)


def _campaigns() -> QuerySet[Campaign]:
    # A campaign without a GM is an import under way.
    return Campaign.objects.filter(members__is_gm=True).distinct().order_by("name", "created")
