"""Rounds of a fight: initiative and damage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.models import Character, Weapon
from campaigns.writing import writing
from rolls.log.entries import announce, append
from rolls.log.live import nudge
from rolls.log.record import Record
from rolls.models import Audience, Entry, Kind, Round
from rolls.party.services import expire_with_round
from rolls.play.latest import is_latest
from rolls.play.scene import Scene
from rolls.play.taps import Tap, once, put_record, redraw_boards, rolled_by
from rolls.rules.inputs import Damage, Initiative
from rolls.rules.ruleset import provided
from rolls.rules.values import Outcome, Refused
from rolls.wording import counted

from .state import critical_damage, fought_before, unseen_before, weapons_for_hit


def advance_round(*, scene: Scene, after: str | None, go_on: bool) -> None:
    """End the round with id `after`, if any, and start the next if `go_on`.

    Nothing happens if that is not the open round, so a double tap skips none.
    """
    with writing(scene.campaign):
        current = Round.objects.filter(campaign=scene.campaign, open=True).first()
        if (current.pk if current else None) != after:
            return
        if current:
            current.open = False
            current.save(update_fields=["open"])
            expire_with_round(scene)
        if go_on:
            number = current.number + 1 if current else 1
            started = Round.objects.create(campaign=scene.campaign, number=number)
            announce(scene.member, Kind.ROUND, f"Round {number}", round=started)
        elif current:
            announce(scene.member, Kind.ROUND, f"The fight ends after {counted(current.number, 'round')}")
        nudge(scene.campaign.pk, "board")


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
    state = tap.scene.round
    if state is None:
        raise Refused("No round is under way.")
    if character.retired or character.pk in state.turns:
        raise Refused(f"{character.name} can't declare any more actions this round.")
    character.refresh_from_db(fields=["conditions"])
    if secret is None:
        secret = unseen_before(state.round, character)
    audience = Audience.GM if secret and character.is_npc else Audience.EVERYONE
    initiative, dice = Initiative(actions, options or {}, tuple(character.conditions)), tap.dice(audience)
    record = Record.of(
        provided(tap.scene.ruleset.initiative).roll(initiative, dice),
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
        round=state.round,
    )
    redraw_boards(append(put_record(entry, record, dice)))


@once
def declare_for_npcs(tap: Tap) -> None:
    """One action each, on the server's dice, for the NPCs of the round before who have not declared."""
    state = tap.scene.round
    waiting = set(fought_before(state.round)) - set(state.turns) if state else ()
    npcs = tap.scene.campaign.characters.filter(pk__in=waiting, is_npc=True, retired=False)
    if not npcs:
        raise Refused("No NPC is waiting for initiative.")
    for character in npcs:
        declare_actions(replace(tap, faces=None), character=character, actions=1)
        tap = replace(tap, key=None)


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
    """Damage from a `hit` takes its audience, critical and conditions."""
    character = weapon.character
    conditions = tuple(character.conditions)
    if hit:
        hit.refresh_from_db()
        attack = Record.load(hit.record).check if weapon in weapons_for_hit(tap.scene, hit) else None
        if attack is None or not is_latest(tap.scene.viewer, hit):
            raise Refused("That roll offers no damage now.")
        audience, critical = hit.audience, hit.outcome == Outcome.CRITICAL
        conditions = attack.conditions
    else:
        # What an attack uses up helps that attack's damage alone.
        conditions = tuple(
            key for key in conditions if not tap.scene.ruleset.conditions[key].ends_with_attack
        )
    damage = Damage(
        weapon.count, weapon.sides, weapon.keep, weapon.bonus, weapon.kind, critical, options, conditions
    )
    dice, remarks = tap.dice(audience), rolled_by(tap, character)
    result = provided(tap.scene.ruleset.damage).roll(damage, dice)
    if critical:
        remarks += (critical_damage(tap.scene.ruleset),)
    # The pool is the dice that were thrown, which for a critical hit may be none.
    record = Record(result, damage=damage, remarks=remarks, pool=tuple(die.face for die in dice.new))
    entry = tap.entry(character, audience, kind=Kind.DAMAGE, what=f"{weapon.name} damage", hit=hit)
    redraw_boards(append(put_record(entry, record, dice)))
