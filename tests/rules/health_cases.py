"""Runs a case of the kind `health`."""

from rolls.rules.health import Change, Health, changed
from rolls.rules.values import IllegalMove


def run_health(dice, *, full, changes, armour=0, dying=False):
    health, refused = Health(full, full), []
    for index, (sort, *details) in enumerate(changes):
        change = Change("healing" if sort == "heal" else sort, *details, armour=armour, dying=dying)
        try:
            health = changed(health, change)
        except IllegalMove:
            refused.append(index)
    return {
        "health": health.now,
        "temporary": health.temporary,
        "state": health.state,
        "refused_changes": refused,
    }
