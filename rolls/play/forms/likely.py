"""Which skills a GM's form shows first."""

from collections import Counter
from collections.abc import Iterable

from campaigns.models import Character

from ..visit import Visit

# How many of the latest calls are read.
_CALLS_READ = 30
# The starter skills that nearly every table calls for.
_USUAL = {
    "Perception",
    "Spot",
    "Sneak",
    "Stealth",
    "Climb",
    "Athletics",
    "Persuade",
    "Persuasion",
    "Listen",
    "Search",
    "Insight",
    "Investigation",
    "Thievery",
}


def likely_subjects(visit: Visit, party: Iterable[Character], offered: Iterable[str], most: int) -> set[str]:
    """Choose, from the offered ids, the skills and attributes that the GM will most likely pick.

    The latest calls' come first, then the usual skills, and then those that most of the party have learned.
    Attacks come last, since players roll them unasked.
    """
    ids = set(offered)
    calls = visit.campaign.calls.values_list("skill", "attribute")[:_CALLS_READ]
    called = dict.fromkeys(skill or attribute for skill, attribute in calls)
    recent = [pk for pk in called if pk in ids][: most - 1]
    learned = Counter(pk for each in party for pk, level in each.levels.items() if level)
    skills = sorted(
        (each for each in visit.catalog.active_skills if each.pk in ids and each.pk not in recent),
        key=lambda each: (each.name not in _USUAL, each.is_attack, -learned[each.pk], each.pk not in called),
    )
    return set([*recent, *(each.pk for each in skills)][:most])
