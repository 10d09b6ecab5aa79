"""After a roll is corrected, voided, hidden or revealed, work out again what it did to a fight."""

from rolls.applying.state import amount_of
from rolls.conditions.turns import follow_marker
from rolls.health import services as health
from rolls.log.live import nudge, topics
from rolls.models import Audience, Entry, Kind, Strike, last_number
from rolls.play.taps import Tap, void_and_announce
from rolls.play.visit import Visit
from rolls.rules.values import FAILURES

from .initiative import redraw_card
from .services import move_in_sight


def settle_fight(visit: Visit, roll: Entry) -> None:
    """Update the fight after a roll is corrected or voided."""
    visit.forget_round()
    if roll.kind == Kind.INITIATIVE:
        redraw_card(roll, visit.ruleset)
    elif roll.kind in (Kind.DAMAGE, Kind.FREE):
        _settle_damage(visit, roll)
    elif roll.voided or roll.outcome in FAILURES:
        dealt = Entry.objects.filter(hit=roll, kind=Kind.DAMAGE, voided=False)
        for damage in dealt.select_related("character"):
            void_and_announce(Tap(visit, None), damage)
            _settle_damage(visit, damage)
    if roll.round_id:
        follow_marker(visit)


def settle_sight(visit: Visit, roll: Entry) -> None:
    """Update the fight after a roll is hidden or revealed.

    The players see an NPC in the order exactly when they can see its initiative.
    """
    if roll.kind != Kind.INITIATIVE:
        return
    redraw_card(roll, visit.ruleset)
    npc = roll.character
    if npc and npc.is_npc and visit.fight and visit.fight.initiatives.get(npc.pk) == roll:
        move_in_sight(
            visit, npc, unseen=roll.audience != Audience.EVERYONE, since=last_number(roll.campaign_id)
        )


def _settle_damage(visit: Visit, damage: Entry) -> None:
    if damage.voided:
        for applied in Entry.objects.filter(hit=damage, kind=Kind.HEALTH, voided=False):
            health.take_back(visit=visit, entry=applied)
        health.recompute_health(visit, damage)
        Strike.objects.filter(entry=damage.hit_id).update(owed=True)
    else:
        health.correct_wounds(visit, damage, amount_of(damage))
    nudge(damage.campaign_id, topics.OFFERS, [] if damage.audience == Audience.GM else [damage.seat_id])
