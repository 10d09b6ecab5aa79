"""A fight from its start to its end: who comes and goes, and the rounds. Only the GM does these."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaigns.models import Character
from campaigns.support.writing import writing
from rolls.conditions.services import bring_back_conditions, expire_with_round, unwind_round
from rolls.conditions.turns import follow_marker
from rolls.log.entries import post_news
from rolls.log.live import nudge, topics
from rolls.log.readdressing import withdraw
from rolls.models import Audience, Entry, Kind, Place, Round
from rolls.order.state import audience_about, fighter_of, open_round
from rolls.order.steps import begin_down, join_late
from rolls.play.conditions import gain
from rolls.play.fight import Fight
from rolls.play.ready_foes import ReadyFoe, make_npcs
from rolls.play.roster import Roster
from rolls.play.setups import FightSetup
from rolls.play.strikes import forget_fights_strikes, set_strikes_aside
from rolls.play.taps import Tap, once
from rolls.play.visit import Visit
from rolls.rules.conditions import HeldCondition
from rolls.rules.order import MOVES
from rolls.rules.values import IllegalMove
from rolls.wording import counted

from .draft import FightDraft
from .initiative import declare_for_npcs, show_initiative
from .places import announce, clear, enrol, number_for_players, places_for, retire_copies
from .state import round_before


@once
def bring_in(tap: Tap, *, setup: FightSetup, new_foes: Sequence[ReadyFoe] = ()) -> str:
    """Start a fight, or add to the one that is on. The foes roll initiative at once.

    `new_foes` are the setup's foes that are not yet NPCs.
    """
    visit = tap.visit
    make_npcs(visit.member, new_foes)
    draft = FightDraft(setup, Roster(visit))
    for problem in draft.problems():
        raise IllegalMove(problem.message)
    foes, party_conditions = draft.foes(), setup.party_conditions
    allies = [Place(character=each) for each in draft.allies()]
    is_new = visit.fight is None
    is_late = visit.fight is not None and visit.fight.is_under_way
    if is_new:
        # The last fight can no longer be reopened.
        clear(visit, Place.objects.filter(campaign=visit.campaign))
        forget_fights_strikes(visit.campaign.pk)
        _begin_round(visit, 1, **tap.receipt)
    fighting = [each.place for each in open_round(visit).fighters.values() if not each.character.is_npc]
    npcs = places_for(visit, foes)
    enrol(visit, [*allies, *npcs])
    # When none of the party joins, the conditions are meant for those who are already fighting.
    _give(allies or fighting, party_conditions)
    _give(npcs, foes.conditions)
    if not is_new:
        announce(tap, [*allies, *npcs])
    if is_late:
        join_late(visit, [each.character for each in (*allies, *npcs)])
    for place in allies:
        if place.character.is_down:
            begin_down(visit, place.character)
    if not foes.unseen:
        # An NPC who left the fight unseen may be coming back.
        for place in npcs:
            show_initiative(fighter_of(visit, place.character))
    is_secret = not (is_new or allies or party_conditions) and foes.unseen
    nudge(visit.campaign.pk, topics.BOARD, [] if is_secret else None)
    return declare_for_npcs(visit)


def _give(places: list[Place], conditions: Sequence[str]) -> None:
    characters = [each.character for each in places] if conditions else []
    for character in characters:
        gain(character, map(HeldCondition, conditions))
    Character.objects.bulk_update(characters, ["conditions"])


def set_unseen(*, visit: Visit, character: Character, unseen: bool) -> None:
    """Take an NPC out of the players' order, or show the NPC and its initiative to the players."""
    with writing(visit.campaign):
        fighter = fighter_of(visit, character)
        if fighter.place.unseen == unseen or not character.is_npc:
            return
        if not unseen:
            number_for_players(visit, fighter.place)
        what = "is out of sight" if unseen else "comes into sight"
        news = post_news(visit.member, Kind.TABLE, what, who=fighter.character.name)
        move_in_sight(visit, character, unseen=unseen, since=news.number)
        if not unseen:
            show_initiative(fighter)


def move_in_sight(visit: Visit, npc: Character, *, unseen: bool, since: int) -> None:
    if Place.objects.filter(character=npc, unseen=not unseen).update(unseen=unseen, seen_since=since):
        nudge(visit.campaign.pk, topics.BOARD)
        visit.forget_round()
        follow_marker(visit)


def take_out(*, visit: Visit, character: Character) -> None:
    with writing(visit.campaign):
        if character.pk not in open_round(visit).fighters:
            return
        audience = audience_about(visit, character)
        post_news(visit.member, Kind.TABLE, "leaves the fight", who=character.name, audience=audience)
        clear(visit, Place.objects.filter(character=character))
        nudge(visit.campaign.pk, topics.BOARD, None if audience == Audience.EVERYONE else [])
        follow_marker(visit)


def next_round(*, visit: Visit, after: str) -> str:
    """End the round with id `after`, and start the next. A double tap finds it ended, and does nothing."""
    with writing(visit.campaign):
        if not (fight := _end_round(visit, after)):
            return ""
        started = _begin_round(visit, fight.round.number + 1)
        if fight.rules.lasts:
            _initiatives(fight.round).update(round=started)
            _steps(fight.round, *MOVES).update(round=started)
        return declare_for_npcs(visit)


def end_fight(*, visit: Visit, after: str) -> None:
    """End the fight. Its places and copies stay until the next starts, so that it can be reopened."""
    with writing(visit.campaign):
        if fight := _end_round(visit, after, fight_ends=True):
            post_news(
                visit.member, Kind.ROUND, f"The fight ends after {counted(fight.round.number, 'round')}"
            )
            set_strikes_aside(visit.campaign.pk)
            retire_copies(visit)


def take_back_round(*, visit: Visit, round_id: str) -> None:
    """Go back to the round before, as it stood, unless someone has acted in this one."""
    with writing(visit.campaign):
        fight = _if_open(visit, round_id)
        if fight is None:
            return
        before = round_before(fight.round)
        if before is None or not fight.is_untouched:
            raise IllegalMove("Too late: someone has acted in this round. Void that first.")
        entries = Entry.objects.filter(round=fight.round)
        if not fight.rules.lasts:
            for initiative in _initiatives(fight.round):
                withdraw(initiative)
        for lost_turn in _steps(fight.round, "condition"):
            withdraw(lost_turn)
        if fight.news:
            withdraw(fight.news)
        entries.filter(voided=False).update(round=before)
        unwind_round(visit, fight.round)
        fight.round.delete()
        reopen_round(visit, before)


def reopen_round(visit: Visit, ended: Round) -> None:
    """Undo `_end_round`."""
    Round.objects.filter(pk=ended.pk).update(open=True)
    bring_back_conditions(visit, ended)
    nudge(visit.campaign.pk, topics.BOARD)
    follow_marker(visit)


def _steps(current: Round, *acts: str) -> QuerySet[Entry]:
    return Entry.objects.filter(round=current, kind=Kind.STEP, voided=False, move__act__in=acts)


def _initiatives(current: Round) -> QuerySet[Entry]:
    return Entry.objects.filter(round=current, kind=Kind.INITIATIVE, voided=False)


def _if_open(visit: Visit, round_id: str) -> Fight | None:
    visit.forget_round()
    return visit.fight if visit.fight and visit.fight.round.pk == round_id else None


def _begin_round(visit: Visit, number: int, **receipt: object) -> Round:
    started = Round.objects.create(campaign=visit.campaign, number=number)
    post_news(visit.member, Kind.ROUND, f"Round {number}", round=started, **receipt)
    visit.forget_round()
    return started


def _end_round(visit: Visit, round_id: str, *, fight_ends: bool = False) -> Fight | None:
    if fight := _if_open(visit, round_id):
        ended = expire_with_round(visit, fight_ends=fight_ends)
        Round.objects.filter(pk=round_id).update(open=False, ended=ended)
        nudge(visit.campaign.pk, topics.BOARD)
        visit.forget_round()
    return fight
