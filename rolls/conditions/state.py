"""The conditions that a table has used, read from its log."""

from rolls.models import Kind
from rolls.play.visit import Visit
from rolls.rules.conditions import HeldCondition

MOST_OFFERED = 8
# How many of the log's latest lines about conditions are read.
_LOOK_BACK = 300


def earlier_conditions(visit: Visit) -> dict[str, HeldCondition]:
    """Return the last use of each of the GM's latest conditions, by the id of its entry, newest first.

    The ruleset's ready conditions follow, by name, unless the GM has used that name.
    A secret condition is among them, so this is not for a player's eyes.
    """
    news = visit.campaign.entries.filter(kind=Kind.CONDITION, outcome="").order_by("-number")
    latest: dict[str, tuple[str, HeldCondition]] = {}
    for pk, stored in news.values_list("pk", "move")[:_LOOK_BACK]:
        if stored:
            condition = HeldCondition.load(stored)
            latest.setdefault(condition.name, (pk, condition))
    latest = dict(list(latest.items())[:MOST_OFFERED])
    for ready in map(HeldCondition.load, visit.ruleset.ready_conditions(visit.campaign.house_rules)):
        latest.setdefault(ready.name, (ready.name, ready))
    return dict(latest.values())
