"""An installed Tableside runs the same as a checkout."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
from django.conf import settings

from tests.server_fixtures import missing

pytestmark = pytest.mark.one_database

# `uv run` names itself here, since it need not be on the PATH.
UV = os.environ.get("UV", "uv")
SHIPPED = ["pyproject.toml", "README.md", ".gitignore", "config", "campaigns", "rolls", "templates", "static"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the files as they are now, committed or not."""
    if not (shutil.which(UV) and shutil.which("git")):
        missing("This needs uv and git on the PATH.")
    folder = tmp_path / "source"
    run("git", "init", folder, cwd=tmp_path)
    for name in SHIPPED:
        original = settings.BASE_DIR / name
        (shutil.copytree if original.is_dir() else shutil.copy)(original, folder / name)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    run("git", *author, "commit", "-m", "Release", cwd=folder)
    return folder


def wheel(source):
    run(UV, "build", "--wheel", "--out-dir", "../dist", cwd=source)
    return next(source.parent.glob("dist/*.whl"))


def git_url(source):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_runs_outside_the_checkout(package, source, new_server, tmp_path):
    run(UV, "venv", "--python", sys.executable, "installed", cwd=tmp_path)
    run(UV, "pip", "install", "--python", "installed", package(source), cwd=tmp_path)
    shutil.rmtree(source)

    command = tmp_path / "installed/bin/tableside"
    server = new_server(command=command, env={"DATABASE_URL": "", "PYTHONPATH": ""}).start("--demo")
    with httpx.Client(base_url=server.url, timeout=30) as client:
        pages = [client.get(path) for path in server.links.values()]
        assets = [client.get(path) for path in re.findall(r'"(/static/[^"]+)"', pages[0].text)]
    assert len(pages) >= 4
    assert len(assets) >= 5
    assert {response.status_code for response in pages + assets} == {200}


def test_the_readmes_command_installs_only_what_the_server_runs_on(source):
    options = re.search(r"uv run (.*?) ?tableside$", (source / "README.md").read_text(), re.MULTILINE)[1]
    listing = "from importlib.metadata import distributions; print(*(each.name for each in distributions()))"
    installed = run(
        UV, "run", *options.split(), "--python", sys.executable, "python", "-c", listing, cwd=source
    )
    assert {"tableside", "tzdata"} <= set(installed.split())
    assert not {"playwright", "mypy", "psycopg", "pytest", "pyyaml", "watchfiles"} & set(
        installed.lower().split()
    )
