"""The only ways to change a character's health. Call the functions without a tap inside `writing`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.db.models import Q
from django.dispatch import Signal

from campaigns.models import Character
from campaigns.support.limits import FIGHT_RANGES
from campaigns.support.writing import writing
from rolls.log.entries import append, post_news
from rolls.log.joining import card_to_join
from rolls.log.live import nudge, topics
from rolls.log.readdressing import reinstate, withdraw
from rolls.log.recipients import Sort
from rolls.models import Audience, Entry, Kind, Strike, Wound
from rolls.order.state import audience_about
from rolls.order.steps import follow_state
from rolls.party.attendance import follow_fall_or_rise
from rolls.party.farewells import take_back_farewell
from rolls.play.taps import Tap, log_change, once
from rolls.play.visit import Visit
from rolls.rules.health import Share, changed
from rolls.rules.values import IllegalMove

from .stored import health_after, health_of, next_position, save_health, standing_wounds

_MOST_HEALTH = FIGHT_RANGES["health"][1]

# An `entry` of kind HEALTH has been taken back or put back. Its transaction is still open.
void_changed = Signal()


@once
def hurt(tap: Tap, *, character: Character, damage: int, through_armour: bool = False) -> None:
    entry = _post(tap, character, f"takes {damage} damage")
    armour = character.armour if through_armour else 0
    add_wound(tap.visit, Wound(entry=entry, character=character, amount=damage, armour=armour))


@once
def heal(tap: Tap, *, character: Character, healing: int | None) -> None:
    """Heal the character by `healing`, or fully if it is None."""
    entry = _post(tap, character, "is fully healed" if healing is None else f"is healed by {healing}")
    land(tap.visit, entry, character, sort="healing", amount=healing or _MOST_HEALTH, is_new=True)


@once
def give_temporary_health(tap: Tap, *, character: Character, amount: int) -> None:
    entry = _post(tap, character, f"gets {amount} temporary health")
    land(tap.visit, entry, character, sort="temporary", amount=amount, is_new=True)


@once
def mark(tap: Tap, *, character: Character, state: Literal["up", "down", "dead"]) -> None:
    if character.state == state or (state == "down" and character.is_down):
        return
    what, outcome = _news_of(character, state)
    entry = _post(tap, character, what, outcome=outcome)
    least_health = 1 if state == "up" else 0
    new = Wound(entry=entry, character=character, sort=state, amount=least_health)
    add_wound(tap.visit, new, is_announced=True)


def land(
    visit: Visit,
    entry: Entry,
    character: Character,
    *,
    sort: Sort,
    amount: int,
    share: Share = "all",
    hit: Entry | None = None,
    is_new: bool = False,
) -> Wound:
    """Apply an entry to a character. Refuses the dead, and a character on whom the entry has landed.

    `hit` is the attack that dealt the damage. `is_new` saves two queries, where the entry has just been made
    and the character has just been read.
    """
    if not is_new:
        if Wound.objects.filter(entry=entry, character=character).exists():
            raise IllegalMove(f"That roll has already been applied to {character.name}.")
        character.refresh_from_db(fields=Character.HEALTH_FIELDS)
    new = Wound(entry=entry, character=character, sort=sort, amount=_within_limits(amount))
    new.share, new.armour = share, character.armour
    add_wound(visit, new, hit=hit)
    return new


def set_share(visit: Visit, entry: Entry, character: Character, share: Share) -> None:
    """Change a character's share of damage that has landed. The wound keeps its position and its armour."""
    if Wound.objects.filter(entry=entry, character=character).exclude(share=share).update(share=share):
        _replay(visit, character, entry)


def lift(visit: Visit, entry: Entry, character: Character) -> None:
    """Undo what an entry did to one character, if anything. The entry can then land on them again."""
    deleted, _ = Wound.objects.filter(entry=entry, character=character).delete()
    if deleted:
        _replay(visit, character, entry)


def restore(visit: Visit, entry: Entry, character: Character) -> None:
    """Heal the character fully and clear their temporary health, as a long rest does."""
    add_wound(visit, Wound(entry=entry, character=character, sort="rest"))


def take_back(*, visit: Visit, entry: Entry) -> None:
    """Void a change of health that is not a roll. Secret damage is then offered to the GM again."""
    with writing(visit.campaign):
        if entry.voided:
            return
        withdraw(entry)
        recompute_health(visit, entry)
        _offer_secret_damage(entry, owed=True)
        void_changed.send(Entry, entry=entry)


def put_back(*, visit: Visit, entry: Entry) -> None:
    """Restore a change of health that was taken back, at its original place among the wounds."""
    with writing(visit.campaign):
        if not entry.voided:
            return
        if entry.hit and entry.hit.voided:
            raise IllegalMove("The roll that did this damage has been voided.")
        if entry.hit and _has_landed(entry.hit, entry.character_id):
            raise IllegalMove("This damage has been applied again since it was taken back.")
        reinstate(entry)
        recompute_health(visit, entry, is_undoing=False)
        _offer_secret_damage(entry, owed=False)
        void_changed.send(Entry, entry=entry)


def _has_landed(roll: Entry, character_id: str | None) -> bool:
    """Tell whether the roll stands on the character, by itself or through an entry that applied it."""
    of_roll = Q(entry=roll) | Q(entry__hit=roll, entry__kind=Kind.HEALTH)
    return Wound.objects.filter(of_roll, character=character_id, entry__voided=False).exists()


def _offer_secret_damage(applied: Entry, *, owed: bool) -> None:
    """Open or close the GM's offer of the secret damage that this entry applied, if its fight is still on."""
    strikes = Strike.objects.filter(entry=applied.hit_id, foe=applied.character_id)
    if applied.hit_id and strikes.update(owed=owed):
        nudge(applied.campaign_id, topics.OFFERS, [])


def add_wound(visit: Visit, new: Wound, *, hit: Entry | None = None, is_announced: bool = False) -> None:
    """Save a new wound, and bring its character's health up to date.

    With `is_announced`, the wound's own entry tells of the character's new state.
    """
    character = new.character
    if character.is_dead and new.sort != "up":
        raise IllegalMove(f"{character.name} is dead. Only the GM can change that, by marking them up.")
    new.dying = not character.is_npc and bool(visit.campaign.house_rules.get("dying"))
    health = changed(health_of(character), new.change)
    new.full, new.position = character.health, next_position(character)
    new.save(force_insert=True)
    with _changing(visit, character, new.entry, hit=hit, is_announced=is_announced):
        save_health(character, health)


def correct_wounds(visit: Visit, entry: Entry, amount: int) -> None:
    """Set a roll's wounds to the corrected amount. Each keeps its position, its share and its armour.

    The wound of a secret roll belongs to the entry that applied it, even while that entry is taken back.
    """
    amount = _within_limits(amount)
    wounds = Wound.objects.filter(entry__in=[entry, *Entry.objects.filter(hit=entry, kind=Kind.HEALTH)])
    for each in wounds.exclude(amount=amount).select_related("entry", "character"):
        before = _known_health(each.character)
        each.amount = amount
        each.save(update_fields=["amount"])
        _replay(visit, each.character, each.entry)
        # Players who can't see the roll are told why the health that they see has changed.
        if each.entry != entry and _known_health(each.character) != before:
            what = (
                f"corrected the {'damage' if each.sort == 'damage' else 'healing'} to {each.character.name}"
            )
            log_change(Tap(visit, None), each.entry, kind=Kind.FIX, who="The GM", what=what)


def _within_limits(amount: int) -> int:
    """Limit a roll's total, since a free roll can be negative or huge."""
    return min(max(amount, 0), _MOST_HEALTH)


def _known_health(character: Character) -> object:
    """Return the most that any player sees of the character's health."""
    return character.shape if character.is_npc else health_of(character)


def recompute_health(visit: Visit, entry: Entry, *, is_undoing: bool = True) -> None:
    """Recompute the health of everyone on whom the entry landed, after it is voided or put back."""
    touched = Wound.objects.filter(entry=entry).values("character")
    for character in Character.objects.filter(pk__in=touched):
        _replay(visit, character, entry, is_undoing=is_undoing)


def _replay(visit: Visit, character: Character, cause: Entry, *, is_undoing: bool = True) -> None:
    """Work out the character's health again from all their wounds.

    With `is_undoing`, a character who is up again should never have fallen, and gets back every lost action.
    """
    character.refresh_from_db(fields=Character.HEALTH_FIELDS)
    with _changing(visit, character, cause, is_undoing=is_undoing):
        save_health(character, health_after(standing_wounds(character.pk), character.health))


@contextmanager
def _changing(
    visit: Visit,
    character: Character,
    cause: Entry,
    *,
    hit: Entry | None = None,
    is_announced: bool = False,
    is_undoing: bool = False,
) -> Iterator[None]:
    """Wrap a change of health: afterwards, announce a new state, and update the order and the boards."""
    old_state, old_shape = character.state, character.shape
    audience = audience_about(visit, character)
    fight = visit.fight if visit.fight and character.pk in visit.fight.places else None
    yield
    if fight:
        fight.places[character.pk].character = character
    if character.state != old_state:
        if old_state == "dead":
            take_back_farewell(character, Character.Mark.DEAD, however_old=is_undoing)
        # A death that is put back has its news already.
        if not (is_announced or (character.is_dead and cause.outcome == Character.Mark.DEAD)):
            about = {"who": character.name, "character": character, "audience": audience}
            about["hit_id"] = card_to_join(cause)
            what, outcome = _news_of(character, character.state)
            post_news(
                visit.member, Kind.CONDITION, what, outcome=outcome, seat_id=character.player_id, **about
            )
        if fight:
            follow_state(visit, fight, character, hit=hit, is_undoing=is_undoing)
        # The dead are no part of the whole party, and their player may need another character.
        if "dead" in (old_state, character.state) and not character.is_npc:
            nudge(character.campaign_id, topics.SHEET)
        if not character.is_npc:
            follow_fall_or_rise(character)
        elif visit.fight and not fight:
            # The state decides whether the NPC may join the fight.
            nudge(character.campaign_id, topics.BOARD, [])
    if fight:
        # The table screen must not hear of a change that it can't see, which may come from a secret roll.
        shows = audience == Audience.EVERYONE and character.shape != old_shape
        nudge(character.campaign_id, topics.ROUND, None if shows else [character.player_id])
    if not character.is_copy:
        nudge(character.campaign_id, topics.PARTY, [])
    if character.player_id:
        nudge(character.campaign_id, topics.STATUS, [character.player_id])


def _news_of(character: Character, state: str) -> tuple[str, str]:
    """Return the words and outcome of the news. Only the party's has an outcome, which makes it a moment."""
    if character.is_npc or state == "stable":
        outcome = ""
    else:
        outcome = Character.Mark.DOWN if state == "dying" else Character.Mark(state)
    return "is up again" if state == "up" else f"is {state}", outcome


def _post(tap: Tap, character: Character, what: str, **fields: object) -> Entry:
    audience = audience_about(tap.visit, character)
    return append(tap.entry(character, audience, kind=Kind.HEALTH, what=what, **fields))
