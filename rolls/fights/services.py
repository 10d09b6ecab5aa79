"""Rounds of a fight: initiative and damage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.models import Character, Weapon
from campaigns.writing import writing
from rolls.log.entries import append, post_news
from rolls.log.live import nudge, topics
from rolls.log.record import Record
from rolls.models import Audience, Entry, Kind, Round
from rolls.party.services import expire_with_round
from rolls.play.batches import MOST_AT_ONCE, still_to_go
from rolls.play.latest import is_latest
from rolls.play.taps import Tap, once, put_record, redraw_after_roll, rolled_by
from rolls.play.visit import Visit
from rolls.rules.inputs import Damage, Initiative
from rolls.rules.ruleset import provided
from rolls.rules.values import IllegalMove, Outcome
from rolls.wording import counted

from .state import critical_damage, fought_before, unseen_before, weapons_for_hit

# Every move in a fight reads the whole round.
# NPCs count apart from the party, so that a refusal counts no unseen ones.
MAX_FIGHTERS = 100


def advance_round(*, visit: Visit, after: str | None, go_on: bool) -> None:
    """End the round with id `after`, if any, and start the next if `go_on`.

    Nothing happens if that is not the open round, so a double tap skips none.
    """
    with writing(visit.campaign):
        current = Round.objects.filter(campaign=visit.campaign, open=True).first()
        if (current.pk if current else None) != after:
            return
        if current:
            current.open = False
            current.save(update_fields=["open"])
            expire_with_round(visit)
        if go_on:
            number = current.number + 1 if current else 1
            started = Round.objects.create(campaign=visit.campaign, number=number)
            post_news(visit.member, Kind.ROUND, f"Round {number}", round=started)
        elif current:
            post_news(visit.member, Kind.ROUND, f"The fight ends after {counted(current.number, 'round')}")
        nudge(visit.campaign.pk, topics.BOARD)


@once
def declare_actions(
    tap: Tap,
    *,
    character: Character,
    actions: int,
    declared: Sequence[str] = (),
    options: dict[str, Any] | None = None,
    secret: bool | None = None,
) -> None:
    """Fix a character's number of actions, and roll initiative for each.

    Unless `secret` says otherwise, an NPC that players did not see last round stays unseen.
    """
    state = tap.visit.round
    if state is None:
        raise IllegalMove("No round is under way.")
    if character.retired or character.pk in state.fighters:
        raise IllegalMove(f"{character.name} can't declare any more actions this round.")
    if len(state.fighters) >= MAX_FIGHTERS:
        _room_in(state.round, npcs=character.is_npc)
    character.refresh_from_db(fields=["conditions"])
    unseen = character.is_npc and (character.pk in unseen_before(state.round) if secret is None else secret)
    _roll_initiative(tap, state.round, character, actions, declared, options, unseen=unseen)


@once
def declare_for_npcs(tap: Tap) -> str:
    """Declare one action, on the server's dice, for the undeclared NPCs of the round before.

    Returns a line on any that are left for another tap.
    """
    state, tap = tap.visit.round, replace(tap, faces=None)
    waiting = fought_before(state.round) - set(state.fighters) if state else ()
    npcs = list(tap.visit.campaign.characters.filter(pk__in=waiting, is_npc=True, retired=False))
    if not (state and npcs):
        raise IllegalMove("No NPC is waiting for initiative.")
    npcs, unseen = npcs[: _room_in(state.round, npcs=True)], unseen_before(state.round)
    for character in npcs[:MOST_AT_ONCE]:
        _roll_initiative(tap, state.round, character, 1, unseen=character.pk in unseen)
        tap = replace(tap, key=None)
    return still_to_go(len(npcs) - MOST_AT_ONCE)


def _room_in(current: Round, *, npcs: bool) -> int:
    """Count the NPCs, or else the party's characters, who may still join a round. Refuses if none may."""
    fighters = Entry.objects.filter(round=current, kind=Kind.INITIATIVE, voided=False, character__is_npc=npcs)
    room = MAX_FIGHTERS - fighters.count()
    if room < 1:
        raise IllegalMove(f"A round has room for {MAX_FIGHTERS} {'NPCs' if npcs else 'of the party'}.")
    return room


def _roll_initiative(
    tap: Tap,
    current: Round,
    character: Character,
    actions: int,
    declared: Sequence[str] = (),
    options: dict[str, Any] | None = None,
    *,
    unseen: bool,
) -> None:
    audience = Audience.GM if unseen else Audience.EVERYONE
    initiative, dice = Initiative(actions, options or {}, tuple(character.conditions)), tap.dice(audience)
    record = Record.of(
        provided(tap.visit.ruleset.initiative).roll(initiative, dice),
        initiative=initiative,
        declared=tuple(declared),
        remarks=rolled_by(tap, character),
    )
    entry = tap.entry(
        character,
        audience,
        kind=Kind.INITIATIVE,
        what="Initiative",
        text=", ".join(declared),
        round=current,
    )
    redraw_after_roll(append(put_record(entry, record, dice)))


@once
def roll_damage(
    tap: Tap,
    *,
    weapon: Weapon,
    options: dict[str, Any],
    hit: Entry | None = None,
    critical: bool = False,
    audience: str = Audience.EVERYONE,
) -> None:
    """Roll a weapon's damage. Damage from a `hit` takes its audience, critical and conditions."""
    character = weapon.character
    conditions = tuple(character.conditions)
    if hit:
        hit.refresh_from_db()
        attack = Record.load(hit.record).check if weapon in weapons_for_hit(tap.visit, hit) else None
        if attack is None or not is_latest(tap.visit.viewer, hit):
            raise IllegalMove("That roll offers no damage now.")
        audience, critical = hit.audience, hit.outcome == Outcome.CRITICAL
        conditions = attack.conditions
    else:
        # What an attack uses up helps that attack's damage alone.
        conditions = tuple(
            key for key in conditions if not tap.visit.ruleset.conditions[key].ends_with_attack
        )
    damage = Damage(
        weapon.count, weapon.sides, weapon.keep, weapon.bonus, weapon.kind, critical, options, conditions
    )
    dice, remarks = tap.dice(audience), rolled_by(tap, character)
    result = provided(tap.visit.ruleset.damage).roll(damage, dice)
    if critical:
        remarks += (critical_damage(tap.visit.ruleset),)
    # The pool is the dice that were thrown, which for a critical hit may be none.
    record = Record(result, damage=damage, remarks=remarks, pool=tuple(die.face for die in dice.new))
    entry = tap.entry(character, audience, kind=Kind.DAMAGE, what=f"{weapon.name} damage", hit=hit)
    redraw_after_roll(append(put_record(entry, record, dice)))
