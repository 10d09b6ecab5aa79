"""The Dockerfile and compose.yaml, tried without a Docker engine."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml
from bs4 import BeautifulSoup
from packaging.utils import canonicalize_name

from campaigns.support.sharing import qr_code
from tests.real_server import COMMAND, free_port
from tests.server import container
from tests.server.test_installing import UV, run

# From a range that is kept for examples. It appears in links and Host headers, and is never connected to.
HOST_ADDRESS = "192.0.2.20"
CONTAINER_ADDRESS, GATEWAY = "172.17.0.2", "172.17.0.1"
NETWORK = (
    f"ip link set lo up && ip address add {GATEWAY}/32 dev lo && ip link add eth0 type veth peer name outer"
    f" && ip address add {CONTAINER_ADDRESS}/16 dev eth0 && ip link set outer up && ip link set eth0 up"
)
# What a server on all addresses would print. This opens no port.
WELCOME = (
    "import django; django.setup(); from config import serve;"
    "serve.print_welcome('0.0.0.0', 8000, [('First link', '/link/x/')])"
)


def test_the_dockerfiles_steps_make_a_healthy_server_of_the_tested_versions(tmp_path, new_server):
    image = container.Image(tmp_path, free_port())
    programs = tmp_path / "python/bin"
    run(UV, "venv", "--seed", "--python", sys.executable, programs.parent, cwd=tmp_path)
    path = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": ""}
    workdir = image.build(os.environ | path | {"PIP_COMPILE": "false"})

    listing = json.loads(run(UV, "pip", "list", "--format=json", "--python", programs.parent, cwd=tmp_path))
    installed = {(canonicalize_name(each["name"]), each["version"]) for each in listing}
    untested = {name for name, _ in installed - set(container.listed_versions())}
    assert untested - {"pip", "setuptools", "wheel", "packaging"} == {"tableside"}

    env = path | image.env | container.composed_environment(HOST_ADDRESS=HOST_ADDRESS) | {"DATABASE_URL": ""}
    server = new_server(command=programs / image.command[0], env=env)
    server.port = image.port

    def is_healthy():
        check = subprocess.run(image.health_check, cwd=workdir, env=server.env, capture_output=True)
        return check.returncode == 0

    assert not is_healthy()
    assert f"http://{HOST_ADDRESS}:8000/link/" in server.start(*image.command[1:]).output
    assert is_healthy()
    assert (tmp_path / "data/tableside.sqlite3").stat().st_size


def test_it_runs_as_the_owner_of_its_one_volume_who_is_not_root():
    written = dict(container.instructions())
    assert written["USER"].partition(":")[0] not in ("0", "root")
    assert f"chown {written['USER']} {written['VOLUME']}" in written["RUN"]
    assert container.service()["volumes"] == [f"data:{written['VOLUME']}"]
    assert list(yaml.safe_load((container.ROOT / "compose.yaml").read_text())["volumes"]) == ["data"]


@pytest.mark.parametrize("chosen", [{}, {"HOST_PORT": "8080"}])
def test_links_carry_the_port_that_is_published(chosen):
    [ports] = container.service()["ports"]
    outer, inner = container.filled_in(ports, **chosen).split(":")
    env = container.composed_environment(HOST_ADDRESS=HOST_ADDRESS, **chosen)
    assert env["TABLESIDE_PUBLIC_URL"] == f"http://{HOST_ADDRESS}:{outer}"
    assert inner == dict(container.instructions())["EXPOSE"]


def test_compose_asks_for_the_hosts_address():
    with pytest.raises(LookupError, match="Put the address of this computer"):
        container.composed_environment()


@pytest.mark.parametrize("url", ["", "http://localhost:8000", "http://0.0.0.0:8000"])
def test_without_an_address_for_phones_it_refuses_to_start(url, tmp_path, new_server):
    image = container.Image(tmp_path, 0)
    server = new_server(env=image.env | {"TABLESIDE_PUBLIC_URL": url, "DATABASE_URL": ""})
    refused = server.run(*image.command[1:])
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "HOST_ADDRESS=" in refused.stderr


@pytest.fixture
def contained(tmp_path):
    """A program that runs its arguments in a new network namespace, which has a container's address."""
    program = tmp_path / "contained"
    inside = shlex.quote(f'{NETWORK} && exec "$@"')
    program.write_text(f'#!/bin/sh\nexec unshare --net sh -c {inside} sh "$@"\n')
    program.chmod(0o700)
    if subprocess.run(
        [program, "sh", "-c", "nsenter --net --target $$ true"], capture_output=True
    ).returncode:
        pytest.skip("This machine doesn't allow a network namespace.")
    return program


def test_on_all_addresses_it_would_print_the_hosts_and_not_its_own(contained, tmp_path):
    def printed(**env):
        env |= {"DJANGO_SETTINGS_MODULE": "config.settings", "TABLESIDE_HOST": "0.0.0.0"}
        output = run(contained, sys.executable, "-c", WELCOME, cwd=tmp_path, **env)
        return set(re.findall(r"http://([\w.]+)", output))

    assert CONTAINER_ADDRESS in printed()
    env = container.Image(tmp_path, 0).env | container.composed_environment(HOST_ADDRESS=HOST_ADDRESS)
    assert printed(**env) == {HOST_ADDRESS}


@pytest.fixture
def published(contained, tmp_path, new_server):
    """A server in a namespace, and the port on the outer loopback that is relayed to it."""
    program = tmp_path / "tableside"
    program.write_text(f'#!/bin/sh\nexec "{contained}" "{COMMAND}" "$@"\n')
    program.chmod(0o700)
    with socket.create_server(("127.0.0.1", 0)) as outer:
        port = outer.getsockname()[1]
        env = container.composed_environment(HOST_ADDRESS=HOST_ADDRESS, HOST_PORT=str(port))
        env |= container.Image(tmp_path, 0).env | {"DATABASE_URL": ""}
        server = new_server(command=program, env=env)
        server.port = 8000
        inside = ["nsenter", "--net", f"--target={server.start().process.pid}"]
        relay = [
            sys.executable,
            "-P",
            Path(__file__).with_name("relay.py"),
            str(outer.fileno()),
            GATEWAY,
            "8000",
        ]
        with subprocess.Popen([*inside, *relay], pass_fds=[outer.fileno()]) as relaying:
            yield server, port
            relaying.kill()


def browser(port, host):
    headers = {"Host": f"{host}:{port}", "Origin": f"http://{host}:{port}"}
    url = f"http://127.0.0.1:{port}"
    return httpx.Client(base_url=url, headers=headers, follow_redirects=True, trust_env=False, timeout=60)


def submit(client, path, **fields):
    hidden = BeautifulSoup(client.get(path).text, "html.parser").select("form input[type=hidden]")
    page = client.post(path, data={each["name"]: each.get("value", "") for each in hidden} | fields)
    assert (page.status_code, bool(page.history)) == (200, True), page.text
    return page


def test_a_gm_at_localhost_hands_out_the_hosts_address_and_a_phone_joins_there(published):
    server, port = published
    outside = f"http://{HOST_ADDRESS}:{port}"
    [first_link] = server.links.values()
    assert outside + first_link in server.output

    with browser(port, "localhost") as gm, browser(port, HOST_ADDRESS) as phone:
        submit(gm, first_link, username="gwen", password="a long password", again="a long password")
        page = submit(gm, "/new/", name="The bay", ruleset="2d8", gm_name="Gwen")
        invite = BeautifulSoup(page.text, "html.parser").select_one("#share-address").text
        assert invite.startswith(f"{outside}/join/")
        assert qr_code(invite) in page.text
        assert CONTAINER_ADDRESS not in page.text + server.output
        assert "The bay" in submit(phone, invite.removeprefix(outside), name="Ana").text
