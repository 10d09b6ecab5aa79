"""Landing a roll on characters. Each change keeps the roll's wounds and the list on its card together."""

from collections.abc import Sequence
from typing import Any, Literal

from django.dispatch import receiver
from msgspec.structs import replace

from campaigns.models import Character
from campaigns.support.writing import writing
from rolls.health import services as health
from rolls.log.entries import append
from rolls.log.listing import put_recipient, recipient_of
from rolls.log.live import nudge, topics
from rolls.log.recipients import Recipient, Sort, Tone
from rolls.models import Audience, Entry, Kind, Strike, Wound
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.strikes import save_strike
from rolls.play.taps import Tap, log_change, once
from rolls.play.visit import Visit
from rolls.rules.health import Share
from rolls.rules.values import IllegalMove

from .relisting import relisting
from .state import amount_of, changeable_wounds, known_to_have_it, refusal, still_to_take, wounds_of

_NEWS = {"damage": "takes damage", "healing": "is healed", "temporary": "gains temporary health"}


@once
def apply(tap: Tap, *, roll: Entry, sort: Sort, shares: Sequence[tuple[Character, Share]]) -> None:
    """Apply a roll to these characters. A share counts only for damage."""
    visit, known = tap.visit, known_to_have_it(tap.visit, roll)
    if reason := refusal(visit, roll):
        raise IllegalMove(reason)
    if len(shares) > MOST_AT_ONCE:
        raise IllegalMove(f"Apply a roll to at most {MOST_AT_ONCE} characters at a time.")
    for character, _ in shares:
        if character.pk in known:
            raise IllegalMove(f"This roll has already landed on {character.name}.")
    wounds = wounds_of(roll)
    shares = [(character, share if sort == "damage" else "all") for character, share in shares]
    with relisting(roll, **tap.receipt):
        _list_earlier(visit, roll, wounds)
        lines = [_applied(visit, roll, character, sort, share, wounds) for character, share in shares]
        for line in lines:
            put_recipient(roll, line)
    _announce(visit, roll, "applied", lines)
    for character, share in shares:
        if character.pk not in wounds:
            _land(visit, roll, character, sort, share)


def offer_to_the_gm(visit: Visit, spell: Entry) -> None:
    """Put a secret spell on the GM's board, as secret damage is, until it is applied or turned down."""
    if still_to_take(spell):
        save_strike(spell, None, in_fight=visit.round is not None)
        nudge(spell.campaign_id, topics.OFFERS, [])


def change_share(*, visit: Visit, roll: Entry, character_id: str, share: Share) -> None:
    """Set the share of a roll's damage that a character takes, as the GM does for resistance."""
    with writing(visit.campaign):
        wounds = wounds_of(roll)
        if character_id not in wounds:
            raise IllegalMove("This roll no longer counts against that character.")
        wound = wounds[character_id]
        if wound.sort != "damage":
            raise IllegalMove("Only damage has a share.")
        if wound.share == share:
            return
        with relisting(roll):
            _list_earlier(visit, roll, wounds)
            line = replace(_line(visit, roll, wound.character), share=share, by_hand=True, by_player=False)
            put_recipient(roll, line)
        _announce(visit, roll, "changed", [line])
        _set_share(visit, roll, wound, share)


def take_off(*, visit: Visit, roll: Entry, character_id: str) -> None:
    """Undo what a roll did to one character. The roll can then be applied to them again."""
    with writing(visit.campaign):
        wounds = wounds_of(roll)
        if character_id not in known_to_have_it(visit, roll):
            return
        wound = wounds[character_id]
        if wound not in changeable_wounds(visit, roll):
            raise IllegalMove("Only the GM can take that back.")
        with relisting(roll):
            _list_earlier(visit, roll, wounds)
            line = replace(_line(visit, roll, wound.character), sort="", by_hand=True, by_player=False)
            put_recipient(roll, line)
        _announce(visit, roll, "changed", [line])
        _lift(visit, roll, wound)


def follow(
    visit: Visit,
    roll: Entry,
    character: Character,
    *,
    sort: Sort | Literal[""] = "",
    share: Share = "all",
    note: str = "",
    tone: Tone = "",
    share_hidden: bool = False,
) -> None:
    """Bring a character's line and wound to this state, as their save does. Call inside `relisting`.

    With no `sort`, the character is listed and takes nothing, as the dead do. What the GM chose by hand
    stands, and a secret roll waits for the GM before it lands on a character whom the players see.
    """
    wound = wounds_of(roll, character).get(character.pk)
    if not wound and (character.is_dead or _needs_visible_move(visit, roll, character)):
        sort = ""
    line = replace(_line(visit, roll, character), note=note, tone=tone, share_hidden=share_hidden)
    put_recipient(roll, line if line.by_hand else replace(line, sort=sort, share=share))
    if line.by_hand or roll.voided:
        return
    if sort and not wound:
        _land(visit, roll, character, sort, share)
    elif wound and not sort:
        _lift(visit, roll, wound)
    elif wound and wound.share != share:
        _set_share(visit, roll, wound, share)


@receiver(health.void_changed)
def _follow_visible_move(entry: Entry, **signal: Any) -> None:
    """Update a secret roll's list, after the entry that applied that roll is taken back or put back."""
    roll = entry.hit
    if roll is None or roll.voided:
        return
    with relisting(roll):
        for wound in Wound.objects.filter(entry=entry):
            line = recipient_of(roll, wound.character_id) or Recipient(wound.character_id, entry.who)
            sort = "" if entry.voided else wound.sort
            put_recipient(roll, replace(line, sort=sort, share=wound.share, by_hand=True))


def _line(visit: Visit, roll: Entry, character: Character) -> Recipient:
    """Return the character's line on the roll's card, or a new line."""
    listed = recipient_of(roll, character.pk)
    return listed or Recipient(character.pk, character.name, unseen=not visit.is_seen(character))


def _applied(
    visit: Visit, roll: Entry, character: Character, sort: Sort, share: Share, wounds: dict[str, Wound]
) -> Recipient:
    """Make the line of a character to whom the roll is being applied."""
    line = replace(_line(visit, roll, character), name=character.name, unseen=not visit.is_seen(character))
    # A player may pick a foe on whom the roll landed while that foe was unseen. It still lands only once.
    if character.pk in wounds:
        return line
    # A victim who gets the share that their save has earned goes on following that save.
    is_as_saved = bool(line.note) and (sort, share) == ("damage", line.share)
    return replace(line, sort=sort, share=share, by_hand=not is_as_saved, by_player=not visit.member.is_gm)


def _list_earlier(visit: Visit, roll: Entry, wounds: dict[str, Wound]) -> None:
    """List the foe of an ordinary hit, whom the card has so far named only in its text."""
    for wound in wounds.values():
        if recipient_of(roll, wound.character_id) is None:
            put_recipient(
                roll, replace(_line(visit, roll, wound.character), sort=wound.sort, share=wound.share)
            )


def _announce(visit: Visit, roll: Entry, verb: str, lines: list[Recipient]) -> None:
    """Log what was done to an open roll, whose card may by now be far down the log."""
    member, tap = visit.member, Tap(visit, None)
    told = [str(line) for line in lines if not line.unseen]
    if told and roll.audience == Audience.EVERYONE:
        who = "The GM" if member.is_gm else member.name
        log_change(tap, roll, kind=Kind.FIX, who=who, what=f"{verb} {roll.title}", text="\n".join(told))


def _needs_visible_move(visit: Visit, roll: Entry, character: Character) -> bool:
    return roll.audience != Audience.EVERYONE and visit.is_seen(character)


def _land(visit: Visit, roll: Entry, character: Character, sort: Sort, share: Share) -> None:
    """Wound or heal the character. A secret roll does so in a public entry that says nothing of it."""
    entry, tap = roll, Tap(visit, None)
    if _needs_visible_move(visit, roll, character):
        entry = append(tap.entry(character, Audience.EVERYONE, kind=Kind.HEALTH, what=_NEWS[sort], hit=roll))
    _follow_offer(roll, character)
    # A spell is itself its caster's action in the round, as an attack is.
    action = roll if roll.round_id else None
    health.land(visit, entry, character, sort=sort, amount=amount_of(roll), share=share, hit=action)


def _follow_offer(roll: Entry, character: Character) -> None:
    """Update the GM's offer of a secret roll, which is landing on this character."""
    offer = Strike.objects.filter(entry=roll, owed=True)
    for foe_id in offer.values_list("foe", flat=True):
        # A spell's offer names no single foe.
        if foe_id == character.pk or not (foe_id or still_to_take(roll)):
            offer.update(owed=False)
        nudge(roll.campaign_id, topics.OFFERS, [])
        nudge(roll.campaign_id, topics.ROUND, [])


def _set_share(visit: Visit, roll: Entry, wound: Wound, share: Share) -> None:
    if wound.entry != roll:
        # Players who can't see the roll are told why the health that they see has changed.
        what = f"changed the damage to {wound.entry.who}"
        log_change(Tap(visit, None), wound.entry, kind=Kind.FIX, who="The GM", what=what)
    health.set_share(visit, wound.entry, wound.character, share)


def _lift(visit: Visit, roll: Entry, wound: Wound) -> None:
    if wound.entry == roll:
        health.lift(visit, roll, wound.character)
    else:
        health.take_back(visit=visit, entry=wound.entry)
