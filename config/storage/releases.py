from collections.abc import Iterable
from importlib.metadata import packages_distributions

from django.apps import apps
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader

OWN_APPS = {"campaigns", "config", "rolls"}


def refuse_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    """Refuse data that has a migration which isn't installed, and name the package to upgrade.

    A library's migrations count too. For example, an older django-axes would fail to record wrong passwords
    in a table with a newer column, and so would lock nobody out.
    """
    known = MigrationLoader(None).disk_migrations
    squashed = {name for migration in known.values() for name in migration.replaces}
    ahead = {label for label, _ in set(applied) - known.keys() - squashed}
    libraries = {app.label: app.name for app in apps.get_app_configs() if app.label not in OWN_APPS}
    if ahead - libraries.keys():
        raise CommandError(f"{what} is from a newer release of Tableside. Upgrade Tableside to open it.")
    if ahead:
        module = libraries[min(ahead)].partition(".")[0]
        raise CommandError(
            f"{what} is from a newer release of {packages_distributions()[module][0]} than is installed. "
            "To upgrade the libraries, add --upgrade to your `uv run` or `uv tool install` command."
        )
