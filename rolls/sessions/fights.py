"""The fights of a recap: who fought, for how long, the hardest blow, and who was left down."""

from collections.abc import Iterable, Iterator

from rolls.log.cards import cards_for
from rolls.log.visibility import readable
from rolls.models import ROLL_KINDS, Kind
from rolls.wording import listed

from .episodes import MAX_EPISODES, Episode
from .evening import Evening, Row, rows_of

MOST_NAMED = 12


def fights(evening: Evening) -> Iterator[Episode]:
    falls_and_rises = rows_of(evening.steps.filter(move__act__in=("down", "up")))
    in_order = sorted([*evening.rows, *falls_and_rises], key=lambda row: row.number)
    fought = evening.at_most(MAX_EPISODES, list(_split_into_fights(in_order)))
    if not fought:
        return
    if not _ends_fight(fought[-1][-1]):
        fought[-1] += _late_end(evening)
    damage = _damage_as_seen(evening)
    for rows in fought:
        fighters = list(dict.fromkeys(row.who for row in rows if row.kind in ROLL_KINDS))
        yield Episode(
            rows[0].number,
            "Fight",
            listed(fighters, MOST_NAMED) or "No blow was struck",
            status="" if _ends_fight(rows[-1]) else "Not over",
            facts=list(_facts(rows, damage)),
        )


def _facts(rows: list[Row], damage: dict[str, int]) -> Iterator[str]:
    # An initiative that lasts moves on with the rounds, also to those of a later evening.
    reached = max((row.round__number or 0 for row in rows if row.kind != Kind.INITIATIVE), default=0)
    yield f"{rows[-1].what}." if _ends_fight(rows[-1]) else f"It got as far as round {reached or 1}."
    if blows := [row for row in rows if row.pk in damage]:
        hardest = max(blows, key=lambda row: damage[row.pk])
        yield f"The hardest blow: {hardest.who}’s {hardest.what}, {damage[hardest.pk]}."
    last_steps = {row.who: row.act for row in rows if row.kind == Kind.STEP}
    if fallen := [who for who, act in last_steps.items() if act == "down"]:
        yield f"Down: {listed(fallen, MOST_NAMED)}."


def _damage_as_seen(evening: Evening) -> dict[str, int]:
    """Under a hidden target the stored total may give a critical away, so that of the card counts."""
    blows = evening.entries.filter(kind=Kind.DAMAGE)
    totals = dict(blows.filter(hidden_target=False).values_list("pk", "record__result__total"))
    hidden = cards_for(evening.viewer, blows.filter(hidden_target=True))
    return totals | {card.id: card.total or 0 for card in hidden}


def _late_end(evening: Evening) -> list[Row]:
    """Find the end of a fight that the GM ended after the session, if nobody fought on before that."""
    later = readable(evening.viewer).filter(number__gt=evening.last_number, voided=False).order_by("number")
    for news in rows_of(later.filter(kind=Kind.ROUND, outcome="")[:1]):
        if _ends_fight(news) and not later.filter(number__lt=news.number, round__isnull=False).exists():
            return [news]
    return []


def _split_into_fights(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """A fight may have begun before the evening, and may go on after it."""
    fight: list[Row] = []
    for row in rows:
        if row.round__number or row.kind == Kind.ROUND or (fight and row.kind == Kind.DAMAGE):
            fight.append(row)
        if _ends_fight(row):
            # The end alone is the tidying up of an earlier evening.
            if len(fight) > 1:
                yield fight
            fight = []
    if fight:
        yield fight


def _ends_fight(row: Row) -> bool:
    return row.kind == Kind.ROUND and row.round__number is None
