"""An installed Tableside runs the same as a checkout."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import httpx
import pytest
from django.conf import settings

from config import cli
from tests.real_server import COMMAND, free_port
from tests.server_fixtures import missing, quoted_in_manual

# `uv run` names itself here, since it need not be on the PATH.
UV = os.environ.get("UV", "uv")
SHIPPED = ["pyproject.toml", "README.md", ".gitignore", "config", "campaigns", "rolls", "templates", "static"]


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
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
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    run(UV, "tool", "install", "--python", sys.executable, package(source), cwd=tmp_path, **places)
    shutil.rmtree(source)

    command = tmp_path / "bin/tableside"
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


def test_a_python_past_the_cap_is_refused_with_the_option_that_the_manual_gives(monkeypatch):
    project = tomllib.loads((settings.BASE_DIR / "pyproject.toml").read_text())["project"]
    option = f'--python "{project["requires-python"]}"'
    monkeypatch.setattr(cli, "sys", SimpleNamespace(version_info=(*cli.TOO_NEW_PYTHON, 0), exit=sys.exit))
    with pytest.raises(SystemExit, match=re.escape(option)):
        cli.main()
    manual = (settings.BASE_DIR / "docs/hosting.md").read_text()
    installs = re.findall(r"tool install [^`\n]*(?:URL|whl)", manual)
    assert [option in line for line in installs] == [True] * 3


def test_systemd_accepts_the_manuals_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        missing("This needs systemd-analyze on the PATH.")
    unit = tmp_path / "tableside.service"
    unit.write_text(quoted_in_manual("ini").replace("/usr/local/bin/tableside", str(COMMAND)))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (done.returncode, unit.name in done.stderr) == (0, False), done.stderr


def test_with_that_units_settings_it_prints_its_first_link_and_stops_when_told(new_server):
    env = dict(re.findall(r"^Environment=(\w+)=(.*)$", quoted_in_manual("ini"), re.MULTILINE))
    del env["TABLESIDE_DATA_DIR"]
    server = new_server(env=env | {"DATABASE_URL": ""}, migrated=True)
    server.port = free_port()
    assert "https://dice.example.org/link/" in server.start().output
    assert httpx.get(f"{server.url}/healthz", timeout=30).status_code == 200
    server.process.terminate()
    # systemd takes either for a clean stop.
    assert server.process.wait(30) in (0, -signal.SIGTERM)
