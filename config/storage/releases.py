from collections.abc import Iterable

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader


def refuse_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    """Refuse data with a migration that this release doesn't know, since a later one made it."""
    known = MigrationLoader(None).disk_migrations
    squashed = {name for migration in known.values() for name in migration.replaces}
    if set(applied) - known.keys() - squashed:
        raise CommandError(f"{what} is from a newer release of Tableside. Upgrade Tableside to open it.")
