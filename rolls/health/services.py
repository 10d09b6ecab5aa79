"""Damage, healing and marks, from which a character's health follows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaigns.models import Character
from campaigns.support.writing import writing
from rolls.log.entries import append, post_news
from rolls.log.live import nudge, topics
from rolls.log.readdressing import reinstate, withdraw
from rolls.models import Audience, Entry, Kind, Strike, Wound
from rolls.order.state import audience_about
from rolls.order.steps import get_up, go_down
from rolls.play.taps import Tap, log_change, once
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove


@once
def hurt(tap: Tap, *, character: Character, damage: int, through_armour: bool = False) -> None:
    entry = _post(tap, character, f"takes {damage} damage")
    armour = character.armour if through_armour else 0
    wound(tap.visit, Wound(entry=entry, character=character, damage=damage, armour=armour))


@once
def heal(tap: Tap, *, character: Character, healing: int | None) -> None:
    """Heal the character by `healing`, or fully if it is None."""
    entry = _post(tap, character, "is fully healed" if healing is None else f"is healed by {healing}")
    wound(tap.visit, Wound(entry=entry, character=character, healing=healing or _all_of(character)))


@once
def heal_party(tap: Tap) -> None:
    party = tap.visit.campaign.characters.filter(is_npc=False, retired=False)
    wounded = [each for each in party if each.is_hurt]
    if not wounded:
        raise IllegalMove("Nobody in the party is hurt.")
    entry = post_news(tap.visit.member, Kind.HEALTH, "is fully healed", who="The party", **tap.receipt)
    for character in wounded:
        wound(tap.visit, Wound(entry=entry, character=character, healing=_all_of(character)))


@once
def mark(tap: Tap, *, character: Character, down: bool) -> None:
    if character.is_down != down:
        what, outcome = _fall_or_rise(character, down=down)
        entry = _post(tap, character, what, outcome=outcome)
        word = Character.Mark.DOWN if down else Character.Mark.UP
        wound(tap.visit, Wound(entry=entry, character=character, mark=word), is_announced=True)


def apply_secret_damage(tap: Tap, damage: Entry, foe: Character, amount: int) -> None:
    """Apply a secret damage roll to a visible foe, in an entry of its own that doesn't give the roll away."""
    entry = _post(tap, foe, "takes damage", hit=damage)
    wound(tap.visit, Wound(entry=entry, character=foe, damage=amount, armour=foe.armour))


def take_back(*, visit: Visit, entry: Entry) -> None:
    """Void a change of health that is not a roll. Secret damage is then offered to the GM again."""
    with writing(visit.campaign):
        if entry.voided:
            return
        withdraw(entry)
        recompute_health(visit, entry)
        _offer_secret_damage(entry, owed=True)


def put_back(*, visit: Visit, entry: Entry) -> None:
    """Restore a change of health that was taken back, at its original place among the wounds."""
    with writing(visit.campaign):
        if not entry.voided:
            return
        if entry.hit and entry.hit.voided:
            raise IllegalMove("The roll that did this damage has been voided.")
        if entry.hit and Entry.objects.filter(hit=entry.hit, voided=False).exists():
            raise IllegalMove("This damage has been applied again since it was taken back.")
        reinstate(entry)
        recompute_health(visit, entry, is_undoing=False)
        _offer_secret_damage(entry, owed=False)


def _offer_secret_damage(applied: Entry, *, owed: bool) -> None:
    """Open or close the GM's offer of the secret damage that this entry applied, if its fight is still on."""
    if applied.hit_id and Strike.objects.filter(entry=applied.hit_id).update(owed=owed):
        nudge(applied.campaign_id, topics.OFFERS, [])


def wound(visit: Visit, new: Wound, *, hit: Entry | None = None, is_announced: bool = False) -> None:
    """Save a new wound, and bring its character's health up to date.

    `hit` is the attack that dealt the wound. With `is_announced`, the wound's own entry says that the
    character is down or up.
    """
    new.full = new.character.health
    new.save(force_insert=True)
    with _changing(visit, new.character, hit=hit, is_announced=is_announced):
        _settle(new.character, [new])


def correct_wounds(visit: Visit, damage: Entry, amount: int) -> None:
    """Set a damage roll's wounds to the corrected amount. Each keeps its position and its original armour.

    The wound of secret damage belongs to the entry that applied it, even while that entry is taken back.
    """
    wounds = Wound.objects.filter(entry__in=[damage, *Entry.objects.filter(hit=damage)])
    for each in wounds.exclude(damage=amount).select_related("entry", "character"):
        before = _known_health(each.character)
        each.damage = amount
        each.save(update_fields=["damage"])
        recompute_health(visit, each.entry)
        each.character.refresh_from_db(fields=["health_lost", "mark"])
        # Players who can't see the roll are told why the health that they see has changed.
        if each.entry != damage and _known_health(each.character) != before:
            what = f"corrected the damage to {each.entry.who}"
            log_change(Tap(visit, None), each.entry, kind=Kind.FIX, who="The GM", what=what)


def _known_health(character: Character) -> object:
    """Return the most that any player sees of the character's health."""
    return character.shape if character.is_npc else character.health_now


def recompute_health(visit: Visit, entry: Entry, *, is_undoing: bool = True) -> None:
    """Recompute the health of everyone whom the entry wounded, after it is voided, corrected or put back.

    With `is_undoing`, a character who is up again should never have fallen, and gets back every lost action.
    """
    touched = Wound.objects.filter(entry=entry).values("character")
    for character in Character.objects.filter(pk__in=touched):
        wounds = Wound.objects.filter(character=character, entry__voided=False)
        with _changing(visit, character, is_undoing=is_undoing):
            character.health_lost, character.mark = 0, ""
            _settle(character, wounds.order_by("entry__number"))


def _settle(character: Character, wounds: Iterable[Wound]) -> None:
    add_up_wounds(character, wounds)
    character.save(update_fields=["health_lost", "mark"])


def add_up_wounds(character: Character, wounds: Iterable[Wound]) -> None:
    """Apply the wounds to the character's health in order, without saving."""
    for each in wounds:
        taken = max(each.damage - each.armour, 0)
        lost = min(character.health_lost, each.full) + taken - each.healing
        character.health_lost = max(min(lost, each.full), 0)
        # The GM's mark holds until healing raises someone marked down, or damage hits someone marked up.
        overruled = each.healing if character.mark == Character.Mark.DOWN else taken
        character.mark = each.mark or ("" if overruled else character.mark)


@contextmanager
def _changing(
    visit: Visit,
    character: Character,
    *,
    hit: Entry | None = None,
    is_announced: bool = False,
    is_undoing: bool = False,
) -> Iterator[None]:
    """Wrap a change of health: afterwards, announce a fall or a rise, and update the order and the boards."""
    was_down, old_shape = character.is_down, character.shape
    audience = audience_about(visit, character)
    fight = visit.fight if visit.fight and character.pk in visit.fight.places else None
    yield
    if fight:
        fight.places[character.pk].character = character
    if character.is_down != was_down:
        if not is_announced:
            about = {"who": character.name, "character": character, "audience": audience}
            what, outcome = _fall_or_rise(character, down=character.is_down)
            post_news(
                visit.member, Kind.CONDITION, what, outcome=outcome, seat_id=character.player_id, **about
            )
        if fight and character.is_down:
            go_down(visit, fight, character, hit)
        elif fight:
            get_up(visit, fight, character, never_down=is_undoing)
        elif visit.fight:
            # Being down or up decides whether the character may join the fight.
            nudge(character.campaign_id, topics.BOARD, [character.player_id])
    if fight:
        # The table screen must not hear of a change that it can't see, which may come from a secret roll.
        shows = audience == Audience.EVERYONE and character.shape != old_shape
        nudge(character.campaign_id, topics.ROUND, None if shows else [character.player_id])
    if not character.is_copy:
        nudge(character.campaign_id, topics.PARTY, [])
    if character.player_id:
        nudge(character.campaign_id, topics.STATUS, [character.player_id])


def _fall_or_rise(character: Character, *, down: bool) -> tuple[str, str]:
    """Return the words and outcome of the news. Only the party's has an outcome, which makes it a moment."""
    what, outcome = ("is down", Character.Mark.DOWN) if down else ("is up again", Character.Mark.UP)
    return what, "" if character.is_npc else outcome


def _all_of(character: Character) -> int:
    """Return enough healing for any wound.

    It is at least 1, to raise a character whose sheet has no health.
    """
    return max(character.health, 1)


def _post(tap: Tap, character: Character, what: str, **fields: object) -> Entry:
    audience = audience_about(tap.visit, character)
    return append(tap.entry(character, audience, kind=Kind.HEALTH, what=what, **fields))
