"""A compiled query gives what its queryset would, whatever was asked before."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Count, Q
from django.utils import timezone

from campaigns.models import Character, Member, User
from campaigns.support.compiled import compiled
from tests.compiled_fixtures import contents

characters = Character.objects.all()


def test_each_call_reads_the_database(group):
    seats = compiled(lambda user_id: Member.objects.filter(user=user_id, removed=False))
    assert seats(group.ana.user.pk) == [group.ana.member]
    assert seats(group.ben.user.pk) == [group.ben.member]
    Member.objects.update(removed=True)
    assert seats(group.ana.user.pk) == []


def test_the_queryset_is_built_once_for_each_length_of_list(group):
    built = []

    @compiled
    def named(campaign_id, names):
        built.extend([] if isinstance(names, list) else [names])
        return characters.filter(name__in=names, campaign=campaign_id).values_list("name", "is_npc")

    here = group.campaign.pk
    assert named(here, ["Nobody", "Guard"]) == [("Guard", True)]
    assert named(here, ["Tam", "Tam"]) == [("Tam", False)]
    assert named("", ["Tam"]) == named(here, ["'; --"]) == []
    assert len(built) == 2


def test_an_empty_list_matches_nothing(group, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert compiled(lambda names: characters.filter(name__in=names))([]) == []
    assert len(compiled(lambda names: characters.exclude(name__in=names))([])) == 3


def test_models_come_whole_with_their_relations(group, django_assert_num_queries):
    def cast(campaign_id):
        return characters.filter(campaign=campaign_id).select_related("player").order_by("-name")[:2]

    with django_assert_num_queries(1):
        found = compiled(cast)(group.campaign.pk)
        assert [each.player.name for each in found] == ["Ben", "Ana"]
    assert contents(found) == contents(list(cast(group.campaign.pk)))


def test_a_relation_may_be_missing_and_a_model_can_be_saved(group):
    [guard] = compiled(lambda name: characters.filter(name=name).select_related("player"))("Guard")
    guard.name = "Sentry"
    guard.save()
    assert (guard.player, characters.get(pk=guard.pk).name) == (None, "Sentry")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL stores no such text.")
def test_json_that_only_django_decodes_is_read(group):
    characters.filter(name="Mira").update(conditions=["\ud800"])
    assert compiled(lambda name: characters.filter(name=name))("Mira")[0].conditions == ["\ud800"]


REFUSED = {
    "a branch on truth": lambda name: characters.filter(name=name) if name else characters,
    "a branch on a value": lambda name: characters.filter(is_npc=name == "Guard"),
    "a branch on a set": lambda name: characters.filter(is_npc=name in {"Guard"}),
    "a branch on length": lambda name: characters.filter(is_npc=len(name) > 3),
    "a slice of an argument": lambda name: characters.filter(name=name[:4]),
    "a slice by an argument": lambda count: characters[:count],
    "arithmetic": lambda points: characters.filter(hero_points=points + 1),
    "formatting": lambda name: characters.filter(name=f"Old {name}"),
    "a pattern": lambda name: characters.filter(name__iexact=name),
    "a converted column": lambda scores: characters.filter(scores=scores),
    "the time": lambda name: characters.filter(Q(name=name) | Q(created__lt=timezone.now())),
    "a subquery": lambda name: characters.filter(player__in=Member.objects.filter(name=name)),
    "an annotation": lambda name: characters.filter(name=name).annotate(arms=Count("weapons")),
    "a prefetch": lambda name: characters.filter(name=name).prefetch_related("weapons"),
    "a union": lambda name: characters.order_by().union(characters.filter(name=name).order_by()),
    "dictionaries": lambda name: characters.filter(name=name).values("name"),
    "flat values": lambda name: characters.filter(name=name).values_list("name", flat=True),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_it_cannot_do_is_refused(case):
    with pytest.raises(TypeError):
        compiled(REFUSED[case])("1")


@pytest.mark.parametrize("argument", [None, True, 1.5, ("Mira",), [None]])
def test_other_arguments_are_refused(argument):
    with pytest.raises(TypeError, match="takes strings"):
        compiled(lambda name: characters.filter(name=name))(argument)


def test_under_test_a_call_that_differs_from_its_queryset_fails(group):
    names = iter(["Mira", "Tam"])
    with pytest.raises(AssertionError):
        compiled(lambda: characters.filter(name=next(names)))()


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
    assert group.ana.get("table").status_code == 200
    revoke()
    assert group.ana.get("table").status_code == 302


def test_at_most_ten_queries_are_compiled(settings):
    folders = (settings.BASE_DIR / package for package in ("config", "campaigns", "rolls"))
    source = "".join(file.read_text("utf-8") for folder in folders for file in folder.rglob("*.py"))
    uses = re.findall(r"@compiled\b|(?<!class )\bcompiled\(", source)
    assert 0 < len(uses) <= 10
