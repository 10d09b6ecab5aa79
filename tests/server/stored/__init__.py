"""A demo database from each release. `uv run python -m tests.server.stored` stores this release's."""

from pathlib import Path

FOLDER = Path(__file__).parent
