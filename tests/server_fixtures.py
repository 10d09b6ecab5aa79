import os
import re
from contextlib import closing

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


@pytest.fixture(scope="session")
def migrated_server(tmp_path_factory):
    """A stopped server whose database others copy, since migrating is two thirds of a first start."""
    with closing(Server(tmp_path_factory.mktemp("migrated"))) as server:
        assert "no campaigns yet" in server.run("export").stderr
        yield server


@pytest.fixture
def new_server(request, tmp_path):
    """Make servers that are not yet started. A `migrated` one has its tables already."""
    servers = []

    def make(*, migrated=False, **options):
        template = request.getfixturevalue("migrated_server") if migrated else None
        servers.append(Server(tmp_path / f"server-{len(servers)}", template=template, **options))
        return servers[-1]

    yield make
    for server in reversed(servers):
        server.close()


@pytest.fixture
def server(new_server):
    """A running server of the test's own, with no accounts yet."""
    return new_server(migrated=True).start()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, migrated_server):
    """One server for all the tests that bring their own campaign and leave the process alone."""
    server = Server(tmp_path_factory.mktemp("shared"), template=migrated_server)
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
