"""A compiled query gives what its queryset would, whatever was asked before."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.compiled import compiled
from campaigns.models import Character, Member, User


def fields(row):
    return row and {name: value for name, value in vars(row).items() if name != "_state"}


def test_each_call_reads_the_database(group):
    seats = compiled(lambda user_id: Member.objects.filter(user=user_id, removed=False))
    assert seats(group.ana.user.pk) == [group.ana.member]
    assert seats(group.ben.user.pk) == [group.ben.member]
    Member.objects.update(removed=True)
    assert seats(group.ana.user.pk) == []


def test_the_queryset_is_built_once_for_each_shape(group):
    built = []

    @compiled
    def named(names, npc):
        built.append((len(names), npc))
        return Character.objects.filter(name__in=names, is_npc=npc).values_list("name", "is_npc")

    assert named(["Mira", "Guard"], False) == [("Mira", False)]
    assert named(["Tam", "Tam"], False) == [("Tam", False)]
    assert named(["Mira", "Guard"], True) == [("Guard", True)]
    assert named(["'; --"], False) == named([], False) == named([], False) == []
    assert built == [(2, False), (2, True), (1, False), (0, False)]


def test_models_come_whole_with_their_relations(group, django_assert_num_queries):
    def cast(campaign_id):
        return Character.objects.filter(campaign=campaign_id).select_related("player")

    with django_assert_num_queries(1):
        found = [(fields(each), fields(each.player)) for each in compiled(cast)(group.campaign.pk)]
    assert found == [(fields(each), fields(each.player)) for each in cast(group.campaign.pk)]
    assert len(found) == 3


def test_an_argument_that_is_worked_on_is_refused(db):
    with pytest.raises(TypeError, match="as they are"):
        compiled(lambda name: Character.objects.filter(name__startswith=name))("Mi")
    with pytest.raises(TypeError, match="as they are"):
        compiled(lambda points: Character.objects.filter(hero_points__in=[points + 1]))(1)


@pytest.mark.parametrize(
    "revoke",
    [
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: Session.objects.all().delete(),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(password="changed"),
    ],
)
def test_the_very_next_request_finds_a_sign_in_gone(group, revoke):
    assert group.ana.get("board").status_code == 200
    revoke()
    assert group.ana.get("board").status_code == 302
