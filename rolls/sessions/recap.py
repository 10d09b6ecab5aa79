"""One play session told in order, as one viewer may see it. The page, the file and the chat text share it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, Max, Min, Q

from campaigns.models import Character
from rolls.log.cards import Card
from rolls.models import CLUE_KINDS, ROLL_KINDS, Audience, Call, Kind
from rolls.rules.values import SUCCESSES

from .episodes import Episode, called_checks, challenges, obstacles
from .evening import EntryRow, Evening
from .fights import fights

# The sorts of entry that a recap shows as cards, and the most of each sort. History has the rest.
MAX_CARDS = {
    "scene": 60,
    "farewell": 60,
    "clue": 60,
    "note": 60,
    "outcome": 40,
    "natural": 30,
    "hero": 20,
    "spell": 20,
    "grant": 20,
}
Beat = Card | Episode


@dataclass
class Chapter:
    """A scene and what happened until the next scene. What came before the first scene has no scene."""

    scene: Card | None = None
    beats: list[Beat] = field(default_factory=list)
    # The scene's title, or the heading of a chapter that has no scene.
    title: str = ""


class Recap:
    def __init__(self, evening: Evening) -> None:
        self.session, self._evening = evening.session, evening
        self.chapters = _in_chapters(_beats(evening), evening.interval_numbers)
        self.left_out = evening.left_out
        self._private_ids = {row.pk for row in evening.rows if row.audience != Audience.EVERYONE}

    def is_private(self, beat: Beat) -> bool:
        """Tell whether the beat shows a card that some players can't see."""
        cards = beat.steps if isinstance(beat, Episode) else [beat]
        return any(card.id in self._private_ids for card in cards if card)

    def totals(self) -> dict[str, Any]:
        judged = Q(level__isnull=False)
        return self._evening.entries.aggregate(
            first=Min("created"),
            last=Max("created"),
            rolls=Count("pk", filter=Q(kind__in=ROLL_KINDS)),
            judged=Count("pk", filter=judged),
            successes=Count("pk", filter=judged & Q(outcome__in=SUCCESSES)),
            hero_points=Count("pk", filter=Q(hero_spent=True)),
        )


def deed(card: Card) -> str:
    """Say what a card's `who` did, such as "tries Climb: success", or with no target "rolls Spot: 14"."""
    if card.verdict:
        how = " with a hero point" if card.hero_spent else ""
        return f"tries {card.what}{how}: {card.verdict.lower()}"
    if card.kind == Kind.DAMAGE and not card.shown_total:
        return f"uses {card.what}"
    return f"rolls {card.what}: {card.shown_total}" if card.shown_total else card.what


def _beats(evening: Evening) -> list[tuple[int, Beat]]:
    """List what there is to tell, in order, each with the number of its first entry."""
    sorts = defaultdict(list)
    for row in evening.rows:
        sorts[_sort_of(row, evening)].append(row)
    sorts["clue"] = _distinct_clues(sorts["clue"], evening)
    told = [row for sort, most in MAX_CARDS.items() for row in evening.at_most(most, sorts[sort])]
    cards = evening.cards(told)
    episodes = [*challenges(evening), *obstacles(evening), *called_checks(evening), *fights(evening)]
    placed: list[tuple[int, Beat]] = [(episode.number, episode) for episode in episodes]
    placed += [(row.number, cards[row.pk]) for row in told if row.pk in cards]
    return sorted(placed, key=lambda each: each[0])


def _distinct_clues(clues: list[EntryRow], evening: Evening) -> list[EntryRow]:
    """Keep one clue for each text of a call, however many earned it: a public one, if there is any."""
    cards = evening.cards(clues)
    kept: dict[tuple[str | None, str], EntryRow] = {}
    for row in sorted(clues, key=lambda row: row.audience != Audience.EVERYONE):
        if row.pk in cards:
            kept.setdefault((row.call, cards[row.pk].text), row)
    return list(kept.values())


def _sort_of(row: EntryRow, evening: Evening) -> str:
    if row.kind in (Kind.SCENE, Kind.NOTE):
        return row.kind
    if row.outcome in Character.FAREWELLS:
        return "farewell"
    if row.kind in CLUE_KINDS:
        return "clue"
    if row.kind == Kind.CONTEST or (row.kind == Kind.STRENGTH and not row.challenge):
        return "outcome"
    if row.kind == Kind.DAMAGE and row.call__mode == Call.Mode.SAVE:
        return "spell"
    if row.kind == Kind.GROWTH and row.audience == Audience.EVERYONE:
        return "grant"
    if row.pk in evening.naturals:
        return "natural"
    # A hero point that was spent late shows on its roll, so the news of that point is left out.
    return "hero" if row.hero_spent or (row.kind == Kind.HERO and not row.redraws) else ""


def _in_chapters(beats: list[tuple[int, Beat]], interval_numbers: set[int]) -> list[Chapter]:
    between = [beat for number, beat in beats if number in interval_numbers]
    chapters = [
        Chapter(beats=between, title="Between sessions"),
        Chapter(title="At the table" if between else ""),
    ]
    for _, beat in beats[len(between) :]:
        current = chapters[-1]
        if isinstance(beat, Episode) or beat.kind != Kind.SCENE:
            current.beats.append(beat)
        # Reading the same scene out again starts no new chapter.
        elif not current.scene or (beat.what, beat.text) != (current.scene.what, current.scene.text):
            chapters.append(Chapter(beat, title=beat.what))
    return [chapter for chapter in chapters if chapter.scene or chapter.beats]
