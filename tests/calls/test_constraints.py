import pytest
from django.db import IntegrityError

from rolls.models import Call, Challenge
from tests.moves import call, challenge


@pytest.mark.parametrize("change", [{"skill": None}, {"mode": "sneak"}, {"closed": True}])
def test_the_database_refuses_a_call_that_makes_no_sense(group, change):
    call(group, "Climb")
    with pytest.raises(IntegrityError):
        Call.objects.update(**change)


@pytest.mark.parametrize("change", [{"goal": 0}, {"max_failures": 0}])
def test_and_a_challenge_that_is_over_before_it_begins(group, change):
    challenge(group, "Climb")
    with pytest.raises(IntegrityError):
        Challenge.objects.update(**change)
