"""A new kind of call is one module, one partial and one enum value."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from django.conf import settings

NEW_KIND = Path(__file__).with_name("new_kind")
ENUM_VALUE = '        CHECK = "check", "Check"\n'


def test_a_copy_of_the_product_plays_a_race_after_those_three_changes(tmp_path):
    for folder in ("config", "campaigns", "rolls", "templates", "static", "tests"):
        shutil.copytree(
            settings.BASE_DIR / folder, tmp_path / folder, ignore=shutil.ignore_patterns("stored")
        )
    shutil.copy(settings.BASE_DIR / "pyproject.toml", tmp_path)

    shutil.copy(NEW_KIND / "race.py", tmp_path / "rolls/calls/kinds")
    shutil.copy(NEW_KIND / "_race.html", tmp_path / "templates/rolls/calls/kinds")
    model = tmp_path / "rolls/models/calls.py"
    source = model.read_text("utf-8").replace(ENUM_VALUE, f'{ENUM_VALUE}        RACE = "race", "Race"\n')
    model.write_text(source, "utf-8")

    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    played = subprocess.run(
        [sys.executable, "-m", "pytest", "-n0", "tests/calls/new_kind/play.py"],
        cwd=tmp_path,
        env=env | {"DATABASE_URL": ""},
        capture_output=True,
        text=True,
    )
    assert "1 passed" in played.stdout, played.stdout + played.stderr
