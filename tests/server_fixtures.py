import os
import re

import pytest
from django.conf import settings

from tests.real_server import Server
from tests.server.remote import Remote


def missing(advice):
    """Skip for want of a tool that a developer may lack, or fail in CI, which must have it."""
    (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(advice)


def quoted_in_manual(language):
    manual = (settings.BASE_DIR / "docs/hosting.md").read_text()
    return re.search(rf"```{language}\n(.*?)```", manual, re.DOTALL)[1]


@pytest.fixture
def new_server(tmp_path):
    """Makes servers that are not yet started."""
    servers = []

    def make(**options):
        servers.append(Server(tmp_path / f"server-{len(servers)}", **options))
        return servers[-1]

    yield make
    for server in reversed(servers):
        server.close()


@pytest.fixture
def server(new_server):
    """A running server on its first start."""
    return new_server().start()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One server for all the tests that bring their own campaign and leave the process alone."""
    server = Server(tmp_path_factory.mktemp("shared"))
    try:
        yield server.start()
    finally:
        server.close()


@pytest.fixture
def remote():
    """`remote(server, group.ana)` is Ana as an HTTP client, closed after the test."""
    made = []

    def make(server, person, *, url=None, **options):
        made.append(Remote(url or server.url, person, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()
