"""What a roll offers next: a late hero point, rolling its damage, or applying a secret roll."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.models import Character, Member, Weapon
from rolls.applying.state import shares_owed
from rolls.calls.kinds import kind_of
from rolls.fights.damage import formula_of_hit
from rolls.fights.extras import Extra, extras_of
from rolls.fights.state import is_the_gms, weapons_for_hit
from rolls.log.cards import Card, cards_for
from rolls.log.record import Record
from rolls.log.visibility import can_read
from rolls.models import Challenge, Entry, Kind, Strike
from rolls.play.batches import MOST_AT_ONCE
from rolls.play.latest import is_latest, latest_rolls
from rolls.play.strikes import owed_strike
from rolls.play.visit import Visit
from rolls.rules.values import SUCCESSES
from rolls.wording import listed

from .state import late_hero_refusal

# After this long an offer leaves the board, and stays on the roll's own page. Hits in a fight stay longer.
SHOWN_FOR = timedelta(minutes=30)
MOST_FOR_GM = 3
MOST_HITS = 9
# The others are in the damage's options.
MOST_EXTRAS = 3
_MOST_NAMED = 3


@dataclass(frozen=True)
class Offer:
    character: Character
    card: Card
    hero: bool
    # The weapons that could have made the hit, each with its damage formula.
    weapons: list[tuple[Weapon, str]]
    # None if the viewer has lost sight of the foe, and so may not know the foe's present name.
    foe: Character | None
    # If the roll is secret damage or healing that the GM may apply, the names of those who would get it.
    applies_to: str
    # The id of the challenge that the roll was an attempt at, or empty.
    challenge_id: str
    # That challenge's losing text waits until the hero point is spent or turned down.
    holds_ending: bool
    # The roll answers a call, whose failure text may be waiting, and its point has not been turned down.
    answers_call: bool
    # The saved rolls that can be added to the damage.
    extras: list[Extra]

    @property
    def damage_in_words(self) -> str:
        """Name the damage that is offered, such as "the damage of Mira's Sword to Goblin"."""
        roll = f"{self.card.who}’s {self.card.what} to {self.applies_to or self.foe}"
        return roll if self.applies_to else f"the damage of {roll}"


@dataclass(frozen=True)
class Offers:
    each: list[Offer] = field(default_factory=list)
    # The GM's hits whose damage is rolled with one tap, in place of an offer for each hit.
    volley: list[Strike] = field(default_factory=list)
    # The hits for which the board has no room.
    left_out: list[Strike] = field(default_factory=list)
    # The offers of only a hero point for which the board has no room.
    heroes_left_out: list[Offer] = field(default_factory=list)


def offer_on(visit: Visit, entry: Entry) -> Offer | None:
    """Find what a roll's own page offers."""
    return _offer(visit, entry, owed_strike(entry), hero=is_latest(visit.viewer, entry))


def offers(visit: Visit, mine: list[Character]) -> Offers:
    """List the offers on these characters' rolls. A GM gets only the offers that no player will handle."""
    strikes = _owed(visit, mine)
    volley = _volley(visit, strikes)
    apart = {each.entry_id: each for each in strikes if each not in volley}
    latest = [each for each in _latest(visit, mine) if not (_is_enough(each) or _is_declined(each))]
    hits = [each.entry for each in apart.values() if each.entry not in latest]
    made = [
        *(_offer(visit, entry, apart.get(entry.pk), hero=True) for entry in latest),
        *(_offer(visit, entry, apart[entry.pk], hero=False) for entry in hits[:MOST_HITS]),
    ]
    newest = sorted(filter(None, made), key=lambda each: each.card.at, reverse=True)
    shown = newest[:MOST_FOR_GM] if visit.member.is_gm else newest
    offered = {each.card.id for each in shown}
    hits_left_out = [each for each in apart.values() if each.entry_id not in offered]
    heroes_left_out = [each for each in newest[len(shown) :] if each.card.id not in apart]
    return Offers(shown, volley, hits_left_out, heroes_left_out)


def _offer(visit: Visit, entry: Entry, strike: Strike | None, *, hero: bool) -> Offer | None:
    character = entry.character
    if character is None or visit.campaign.archived:
        return None
    hero = hero and character.hero_points > 0 and not late_hero_refusal(visit, entry)
    weapons, foe = (weapons_for_hit(visit, strike), strike.foe) if strike else ([], None)
    if foe and not (visit.member.is_gm or visit.is_seen(foe)):
        foe = None
    shares = shares_owed(strike) if strike and visit.member.is_gm else []
    applies_to = listed([each.name for each, _ in shares], _MOST_NAMED)
    if not (hero or weapons or applies_to):
        return None
    [card] = cards_for(visit.viewer, [entry])
    formulas = [(each, formula_of_hit(visit, entry, each)) for each in weapons]
    holds_ending = entry.challenge is not None and entry.challenge.last_chance == Challenge.LastChance.OPEN
    extras = extras_of(visit, character)[:MOST_EXTRAS] if weapons else []
    challenge_id, answers_call = entry.challenge_id or "", bool(entry.call_id) and not _is_declined(entry)
    return Offer(
        character, card, hero, formulas, foe, applies_to, challenge_id, holds_ending, answers_call, extras
    )


def _is_declined(entry: Entry) -> bool:
    return entry.call_id is not None and bool(Record.load(entry.record).last_chance)


def _owed(visit: Visit, mine: list[Character]) -> list[Strike]:
    since, ids = timezone.now() - SHOWN_FOR, {each.pk for each in mine}
    strikes = visit.table_data.strikes if visit.ruleset.damage else []
    theirs = (each for each in strikes if each.entry.character_id in ids)
    recent = (each for each in theirs if each.in_fight or each.created > since)
    return [each for each in recent if _is_for_viewer(visit, each)]


def _is_for_viewer(visit: Visit, strike: Strike) -> bool:
    if strike.entry.kind == Kind.DAMAGE:
        return visit.member.is_gm and bool(shares_owed(strike))
    if not weapons_for_hit(visit, strike):
        return False
    return is_the_gms(visit, strike) if visit.member.is_gm else can_read(visit.viewer, strike.entry)


def _volley(visit: Visit, strikes: list[Strike]) -> list[Strike]:
    plain = [each for each in strikes if each.foe and len(weapons_for_hit(visit, each)) == 1]
    return plain[:MOST_AT_ONCE] if visit.member.is_gm and len(plain) > 1 else []


def _latest(visit: Visit, mine: list[Character]) -> list[Entry]:
    """List the recent rolls that may still take a hero point."""
    since, member = timezone.now() - SHOWN_FOR, visit.member
    heroes = [each for each in mine if each.hero_points] if visit.ruleset.hero_points else []
    if member.is_gm and heroes:
        heroes = _rolled_for(member, heroes, since)
    latest = latest_rolls(visit.viewer, heroes) if heroes else ()
    return [
        each for each in latest if each.created > since and (each.author_id == member.pk or not member.is_gm)
    ]


def _rolled_for(gm: Member, characters: list[Character], since: datetime) -> list[Character]:
    """Pick the characters for whom the GM made their last few rolls, newest first."""
    own = gm.campaign.entries.filter(created__gt=since, author=gm, kind=Kind.CHECK, voided=False)
    ids = own.order_by("-created").values_list("character", flat=True)[: 10 * MOST_FOR_GM]
    by_id = {each.pk: each for each in characters}
    return [by_id[pk] for pk in dict.fromkeys(ids) if pk in by_id]


def _is_enough(entry: Entry) -> bool:
    """Tell whether a hero point would gain nothing.

    Even a success gains from a point if it has no target, or if its challenge adds up success levels.
    """
    if entry.call and kind_of(entry.call.mode).state.is_overcome(entry.call):
        return True
    fed = entry.challenge
    adds_up = fed and (fed.mode, fed.state) == (Challenge.Mode.LEVELS, Challenge.State.PENDING)
    return entry.outcome in SUCCESSES and entry.level is not None and not adds_up
