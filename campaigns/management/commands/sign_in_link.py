from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q

from campaigns.seats.services import seats_of
from campaigns.support.links import sign_in_path
from campaigns.support.problems import quoted

from ...models import User


class Command(BaseCommand):
    help = "Print a link that signs someone in once and lets them choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="whose link; the server's owner unless given")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        wanted = {"username__iexact": username} if username else {"is_owner": True}
        user = User.objects.filter(**wanted).first()
        if user is None:
            raise CommandError(_not_found(username))
        self.stdout.write(f"Open this within a day to sign in as {user.username}. It works once.")
        self.stdout.write(urljoin(settings.SHARE_URL or "http://localhost:8000", sign_in_path(user)))
        if not settings.SHARE_URL:
            self.stdout.write("If your server has another address or port, use that before /link/.")


def _not_found(username: str | None) -> str:
    if username is None:
        return "This server has no owner yet. Start it, and open the setup link that it prints."
    gms = User.objects.filter(Q(can_host=True) | Q(seats__is_gm=True)).distinct().order_by("date_joined")
    listed = "".join(f"\n  {user.username}  {_tables_of(user)}".rstrip() for user in gms)
    return f"Nobody has the username {username}. The GMs here are:{listed or ' none yet.'}"


def _tables_of(user: User) -> str:
    """Name the user's campaigns, which alone identify a co-GM who never chose a username."""
    seats = seats_of(user).filter(is_gm=True)
    return ", ".join(f"{quoted(seat.name)} in {quoted(seat.campaign.name)}" for seat in seats)
