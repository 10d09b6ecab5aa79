import pytest

from tests.server.remote import Remote


@pytest.fixture
def remote():
    """`remote(server, group.ana)` is Ana's phone, closed after the test."""
    made = []

    def make(server, person, *, url=None, **options):
        made.append(Remote(url or server.url, person, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()
