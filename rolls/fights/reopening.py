"""Takes back the end of a fight.

A fight that is over keeps its places, and its copies of NPCs as retired characters, until the next starts.
"""

from django.db.models import QuerySet

from campaigns.support.writing import writing
from rolls.log.readdressing import withdraw
from rolls.models import Entry, Kind, Place
from rolls.order.state import fight_that_is_on
from rolls.order.steps import follow_state
from rolls.play.strikes import bring_back_strikes
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from .places import bring_back_copies
from .services import reopen_round


def last_round_to_reopen(visit: Visit) -> str | None:
    """Return the id of the last fight's last round, if that fight is over and can be reopened."""
    if visit.fight or not Place.objects.filter(campaign=visit.campaign).exists():
        return None
    return _news_of_rounds(visit).filter(round__isnull=False).values_list("round", flat=True).first()


def reopen_fight(*, visit: Visit, round_id: str) -> None:
    """Reopen the last fight at the round with this id. A double tap finds it open, and does nothing."""
    with writing(visit.campaign):
        visit.forget_round()
        if visit.fight and visit.fight.round.pk == round_id:
            return
        if last_round_to_reopen(visit) != round_id:
            raise IllegalMove("Too late: a fight has started since that one ended.")
        for ending in _news_of_rounds(visit)[:1]:
            withdraw(ending)
        bring_back_copies(visit)
        bring_back_strikes(visit.campaign.pk)
        reopen_round(visit, visit.campaign.rounds.get(pk=round_id))
        _follow_falls_and_rises(visit)


def _news_of_rounds(visit: Visit) -> QuerySet[Entry]:
    """Find the entries that began a round or ended a fight, the newest first."""
    return visit.campaign.entries.filter(kind=Kind.ROUND, outcome="", voided=False).order_by("-number")


def _follow_falls_and_rises(visit: Visit) -> None:
    """Bring the order up to date with those who went down or got up while the fight was over."""
    fight = fight_that_is_on(visit)
    for pk, place in fight.places.items():
        if place.character.is_out != (pk in fight.order.down):
            follow_state(visit, fight_that_is_on(visit), place.character)
