"""The `tableside` command."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, get_commands, load_command_class
from django.db import Error as DatabaseError
from django.db import connection
from django.utils.module_loading import import_string

from . import console, data_folder, serve
from .storage import backups, scratch, upgrades

# The upper bound of `requires-python`, checked here because uv ignores it when installing a wheel.
TOO_NEW_PYTHON = (3, 15)
# Subcommands that run a Django management command, which parses its own arguments.
MANAGED = {
    "export": ("export_campaign", "write a campaign, its skills or its characters to a file"),
    "import": ("import_file", "read a campaign, skills or characters from a file"),
    "sign-in-link": ("sign_in_link", "print a sign-in link, as for a GM who forgot their password"),
}
# Django's own options, which are hidden from those subcommands' help.
DJANGO_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--traceback",
    "--no-color",
    "--force-color",
    "--skip-checks",
}
# Options that are passed to the settings and to worker processes as environment variables.
VARIABLES = {"data_dir": "TABLESIDE_DATA_DIR", "public_url": "TABLESIDE_PUBLIC_URL"}
# Library files that no page uses. They are not collected, as each would be compressed at every start.
UNUSED_STATIC = [
    *("*.map", "bootstrap*.js", "jquery*", "bootstrap-*", "bootstrap.rtl.*", "bootstrap.css"),
    *("ext", "htm*-4.*", "htmx-2.js", "django-htmx.js"),
]


def main() -> None:
    if sys.version_info >= TOO_NEW_PYTHON:
        supported = "<{}.{}".format(*TOO_NEW_PYTHON)
        sys.exit(
            f'This Python is too new for Tableside. Install it again with --python ">=3.11,{supported}".'
        )
    run(sys.argv[1:], "config.settings")


def run(arguments: list[str], settings_module: str) -> None:
    console.escape_unprintable()
    parser = _parser()
    options, rest = parser.parse_known_args(_with_command(arguments))
    if rest and options.command not in MANAGED:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    os.umask(0o077)
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module
    os.environ |= {name: value for key, name in VARIABLES.items() if (value := getattr(options, key, None))}
    try:
        options.run(options, rest)
    except (CommandError, ImproperlyConfigured, OSError) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"Can't use the database: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(options: argparse.Namespace, rest: list[str]) -> None:
    host = options.host or ("127.0.0.1" if os.environ.get("TABLESIDE_PUBLIC_URL") else "0.0.0.0")
    listener = serve.listen(host, options.port)
    port = listener.getsockname()[1]
    os.environ |= {"TABLESIDE_HOST": host, "TABLESIDE_PORT": str(port)}
    django.setup()
    if options.workers > 1 and connection.vendor == "sqlite":
        raise CommandError("Several workers need PostgreSQL. Set DATABASE_URL, or leave out --workers.")
    with upgrades.sole_server():
        upgrades.bring_up_to_date()
        scratch.remove_abandoned()
        call_command("clearsessions")
        with data_folder.lock(settings.DATA_DIR, "static"):
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED_STATIC)
        serve.print_welcome(host, port, _links(demo=options.demo))
        connection.close()
        serve.run(listener, options.workers)
        serve.exit_now()


def _links(*, demo: bool) -> list[tuple[str, str]]:
    setup = import_string("campaigns.accounts.onboarding.setup_path")()
    links = [("Open this link to make your GM account (it works once)", setup)] if setup else []
    return links + (import_string("rolls.demo.create_demo")() if demo else [])


def _backup(options: argparse.Namespace, rest: list[str]) -> None:
    django.setup()
    print(f"Backed up to {backups.back_up(options.file)}")


def _restore(options: argparse.Namespace, rest: list[str]) -> None:
    django.setup()
    with upgrades.sole_server():
        replaced = backups.restore(options.file)
    print(f"Restored {options.file}. What it replaced is kept in {replaced}")


def _manage(options: argparse.Namespace, rest: list[str]) -> None:
    django.setup()
    if _uses_database(rest):
        upgrades.bring_up_to_date()
    name = MANAGED[options.command][0]
    command = load_command_class(get_commands()[name], name)
    command.suppressed_base_arguments = DJANGO_OPTIONS
    # With --traceback, Django lets errors through to `main`, which prints every command's errors alike.
    command.run_from_argv(["tableside", options.command, "--traceback", *rest])


def _uses_database(arguments: list[str]) -> bool:
    """Say whether the command needs the database. --help, and --dry-run without a campaign, do not."""
    given = {argument.partition("=")[0] for argument in arguments}
    return not given & {"-h", "--help"} and ("--dry-run" not in given or "--campaign" in given)


def _with_command(arguments: list[str]) -> list[str]:
    """Put the command first, so that `--data-dir` may stand on either side of it. Serving is the default."""
    start = 2 if arguments[:1] == ["--data-dir"] else int("".join(arguments[:1]).startswith("--data-dir="))
    shared, rest = arguments[:start], arguments[start:]
    if rest and not rest[0].startswith("-"):
        return [rest[0], *shared, *rest[1:]]
    return ["serve", *arguments]


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--data-dir", metavar="FOLDER", help="where the database and backups are kept")
    parser = argparse.ArgumentParser(prog="tableside")
    commands = parser.add_subparsers(dest="command")

    others = {"backup": "save everything to one file", "restore": "bring a backup back"}
    others |= {name: summary for name, (_, summary) in MANAGED.items()}
    server = commands.add_parser(
        "serve",
        prog="tableside",
        parents=[shared],
        description="Run the Tableside server.",
        epilog="other commands:\n" + "\n".join(f"  {name:14}{summary}" for name, summary in others.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    server.add_argument("--host", help="address to listen on (all of them; with a public URL, 127.0.0.1)")
    server.add_argument("--port", type=_between(0, 65535), default=8000, help="port to listen on (8000)")
    server.add_argument("--demo", action="store_true", help="add ready campaigns and print sign-in links")
    server.add_argument("--public-url", metavar="URL", help="the address of the proxy or Docker host")
    server.add_argument("--workers", type=_between(1, 64), default=1, help="processes, with PostgreSQL (1)")
    server.set_defaults(run=_serve)

    backup = commands.add_parser("backup", parents=[shared], description="Save everything to one file.")
    backup.add_argument("file", nargs="?", type=Path, help="a new file, or a folder (the data's backups/)")
    backup.set_defaults(run=_backup)
    restore = commands.add_parser("restore", parents=[shared], description="Bring a backup back.")
    restore.add_argument("file", type=Path)
    restore.set_defaults(run=_restore)
    for name in MANAGED:
        commands.add_parser(name, parents=[shared], add_help=False, allow_abbrev=False).set_defaults(
            run=_manage
        )
    return parser


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number
