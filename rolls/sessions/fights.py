"""The fights of a recap: who fought, for how long, the hardest blow, and who was left down."""

from collections.abc import Iterable, Iterator
from itertools import chain

from django.db.models import Q, QuerySet

from campaigns.support.pasted import published
from rolls.log.cards import cards_for
from rolls.log.visibility import readable
from rolls.models import ROLL_KINDS, Entry, Kind
from rolls.wording import listed

from .episodes import MAX_EPISODES, MOST_NAMED, Episode
from .evening import EntryRow, Evening, rows_of
from .fallen import HealthChanges, left_down


def fights(evening: Evening) -> Iterator[Episode]:
    falls_and_rises = rows_of(_falls_and_rises(evening).filter(session=evening.session))
    in_order = _in_order(evening.rows, falls_and_rises)
    fought = evening.at_most(MAX_EPISODES, list(_split_into_fights(in_order)))
    if not fought:
        return
    if not _ends_fight(fought[-1][-1]):
        fought[-1] += _late_end(evening)
    damage = _damage_as_seen(evening)
    before = _before_the_evening(evening, fought[0])
    changes = HealthChanges(evening.viewer, (before or fought[0])[0].number, evening.last_number)
    for rows in fought:
        earlier = before if rows is fought[0] else []
        whole, is_over = earlier + rows, _ends_fight(rows[-1])
        through = min(rows[-1].number, evening.last_number) if is_over else evening.last_number
        fighters = {row.person: row.who for row in whole if row.kind in ROLL_KINDS}
        facts = ["It began before this session."] if earlier else []
        facts += _facts(whole, damage)
        if fallen := left_down(changes, whole, through):
            facts.append(f"Down: {listed(fallen, MOST_NAMED)}.")
        yield Episode(
            rows[0].number,
            "Fight",
            listed(dict.fromkeys(fighters.values()), MOST_NAMED) or "No blow was struck",
            status="" if is_over else "Not over",
            facts=facts,
        )


def _falls_and_rises(evening: Evening) -> QuerySet[Entry]:
    return evening.steps.filter(move__act__in=("down", "up"))


def _in_order(*lists: list[EntryRow]) -> list[EntryRow]:
    return sorted(chain(*lists), key=lambda row: row.number)


def _before_the_evening(evening: Evening, rows: list[EntryRow]) -> list[EntryRow]:
    """Find the rounds, initiative rolls, falls and rises from before this session, in the same fight."""
    if any(row.kind == Kind.ROUND and row.round__number == 1 for row in rows):
        return []
    known = readable(evening.viewer).filter(outcome="", voided=False)
    starts = known.filter(kind=Kind.ROUND, round__number=1, number__lt=rows[0].number)
    for start in rows_of(starts.order_by("-number")[:1]):
        since = Q(number__range=(start.number, rows[0].number - 1))
        rounds = known.filter(since, kind__in=(Kind.ROUND, Kind.INITIATIVE))
        return _in_order(rows_of(rounds), rows_of(_falls_and_rises(evening).filter(since)))
    return []


def _facts(rows: list[EntryRow], damage: dict[str, int]) -> Iterator[str]:
    # An initiative roll that lasts for the whole fight moves to each new round, even in a later session.
    reached = max((row.round__number or 0 for row in rows if row.kind != Kind.INITIATIVE), default=0)
    yield f"{rows[-1].what}." if _ends_fight(rows[-1]) else f"It got as far as round {reached or 1}."
    if blows := [row for row in rows if damage.get(row.pk)]:
        hardest = max(blows, key=lambda row: damage[row.pk])
        yield f"The hardest blow: {hardest.who}’s {published(hardest.what)}, {damage[hardest.pk]}."


def _damage_as_seen(evening: Evening) -> dict[str, int]:
    """Return each damage roll's total as its card shows it. The stored total may give a critical away."""
    # A spell that heals, or that has no dice, is a damage roll too.
    is_harmful = Q(record__effect__isnull=True) | Q(record__effect="save")
    blows = evening.entries.filter(is_harmful, kind=Kind.DAMAGE)
    totals = dict(blows.filter(hidden_target=False).values_list("pk", "record__result__total"))
    hidden = cards_for(evening.viewer, blows.filter(hidden_target=True))
    return totals | {card.id: card.total or 0 for card in hidden}


def _late_end(evening: Evening) -> list[EntryRow]:
    """Find the entry that ended the fight after the session, if nobody fought on before that entry."""
    later = readable(evening.viewer).filter(number__gt=evening.last_number, voided=False).order_by("number")
    for news in rows_of(later.filter(kind=Kind.ROUND, outcome="")[:1]):
        if _ends_fight(news) and not later.filter(number__lt=news.number, round__isnull=False).exists():
            return [news]
    return []


def _split_into_fights(rows: Iterable[EntryRow]) -> Iterator[list[EntryRow]]:
    """Split the rows into fights. A fight may have begun before the session, and may go on after it."""
    fight: list[EntryRow] = []
    for row in rows:
        is_blow = row.kind == Kind.DAMAGE and (fight or row.hit__round)
        if row.round__number or row.kind == Kind.ROUND or is_blow:
            fight.append(row)
        if _ends_fight(row):
            # A fight that has only its end in this session was fought in an earlier one.
            if len(fight) > 1:
                yield fight
            fight = []
    if fight:
        yield fight


def _ends_fight(row: EntryRow) -> bool:
    return row.kind == Kind.ROUND and row.round__number is None
