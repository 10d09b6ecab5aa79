"""A newcomer is offered the primer until they read it or turn it down."""

import pytest

from campaigns.seats.services import join
from tests.group import Person
from tests.pages import soup


@pytest.fixture
def newcomer(group):
    person = Person(group.campaign, "Cy", seated=False)
    person.member = join(campaign=group.campaign, user=person.user, name="Cy")
    return person


def is_offered(person):
    return soup(person.get("table")).find(id="primer-offer") is not None


def test_only_someone_who_has_just_joined_is_offered_it(group, newcomer):
    assert [is_offered(each) for each in (newcomer, group.ana, group.gm)] == [True, False, False]


def test_reading_the_rules_ends_the_offer(newcomer):
    newcomer.get("rules")
    assert not is_offered(newcomer)


def test_turning_it_down_ends_the_offer_for_good(group, newcomer):
    assert [newcomer.post("decline_primer").status_code for _ in range(2)] == [200, 200]
    join(campaign=group.campaign, user=newcomer.user, name="Cy")
    assert not is_offered(newcomer)
