"""The parts of a recap that sum up many entries, such as challenges and obstacles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rolls.challenges.loading import Rows
from rolls.challenges.state import ChallengeState
from rolls.log.cards import Card
from rolls.models import ROLL_KINDS, Call, Challenge, Entry, Kind
from rolls.rules.values import SUCCESSES
from rolls.wording import counted

from .evening import Evening, Row

# Of each kind in one recap.
MAX_EPISODES = 20
# A longer episode is told by its first and last steps.
FIRST_STEPS, LAST_STEPS = 5, 15
# Passing, proposing and the like tell no story.
_TOLD_MOVES = ("help", "award")


@dataclass
class Episode:
    # For templates, which get episodes and cards in one list.
    is_episode = True

    # That of its first entry, which gives its place in the evening.
    number: int
    kind: str
    title: str
    # How it stood at the end of the evening, and whether that is "good" or "bad".
    status: str = ""
    tone: str = ""
    text: str = ""
    facts: list[str] = field(default_factory=list)
    # What people did. None stands for those that are left out.
    steps: list[Card | None] = field(default_factory=list)
    ending: Card | None = None
    challenge_id: str = ""


def challenges(evening: Evening) -> Iterator[Episode]:
    played = _grouped(evening, ((row.challenge, row) for row in evening.rows))
    if not played:
        return
    through = evening.last_number
    loaded = Rows(list(Challenge.objects.filter(pk__in=played)), through)
    news = Entry.objects.filter(challenge__in=played, number__gt=through).values_list("challenge", "kind")
    changed_later = {pk for pk, kind in news if kind == Kind.CHALLENGE}
    steps = {pk: _shortened([row for row in rows if _is_step(row)]) for pk, rows in played.items()}
    endings = {pk: row for pk, rows in played.items() for row in rows if _is_ending(row)}
    cards = evening.cards([*endings.values(), *(row for rows in steps.values() for row in rows if row)])
    for challenge in loaded.challenges:
        pk = challenge.pk
        ending = cards.get(endings[pk].pk) if pk in endings else None
        yield Episode(
            played[pk][0].number,
            "Challenge",
            challenge.name,
            status=_status(challenge, ending, changed_later=pk in changed_later),
            tone={"won": "good", "lost": "bad"}.get(ending.tone, "") if ending else "",
            text=challenge.description,
            facts=[_totals(evening, ChallengeState(challenge, loaded))],
            steps=_drawn(steps[pk], cards),
            ending=ending,
            challenge_id=pk,
        )


def _is_step(row: Row) -> bool:
    return row.kind in ROLL_KINDS or row.act in _TOLD_MOVES


def _is_ending(row: Row) -> bool:
    return row.kind == Kind.CHALLENGE and bool(row.outcome)


def _status(challenge: Challenge, ending: Card | None, *, changed_later: bool) -> str:
    if ending:
        return ending.tone.capitalize()
    if challenge.state == Challenge.State.PENDING:
        return "Still pending"
    return challenge.get_state_display() + " later" * changed_later


def _totals(evening: Evening, state: ChallengeState) -> str:
    challenge, progress = state.challenge, state.progress_for(evening.viewer)
    limit = f" of {challenge.max_failures}" if challenge.max_failures else ""
    failures = f"Failures: {state.standing.failures}{limit}."
    if progress is None:
        return failures
    return f"{challenge.get_mode_display()}: {progress} of {challenge.goal}. {failures}"


def obstacles(evening: Evening) -> Iterator[Episode]:
    attempts = (
        row for row in evening.rows if row.call__mode == Call.Mode.OBSTACLE and row.kind == Kind.CHECK
    )
    tried = _grouped(evening, ((row.call, row) for row in attempts))
    steps = {pk: _shortened(rows) for pk, rows in tried.items()}
    cards = evening.cards(row for rows in steps.values() for row in rows if row)
    for pk, rows in tried.items():
        first = cards.get(rows[0].pk)
        winner = next((row.who for row in rows if row.outcome in SUCCESSES), None)
        count = counted(len(rows), "attempt")
        yield Episode(
            rows[0].number,
            "Obstacle",
            first.text if first and first.text else rows[0].what,
            status="Overcome" if winner else "",
            tone="good" if winner else "",
            facts=[f"{winner} made it, after {count}." if winner else f"{count} failed."],
            steps=_drawn(steps[pk], cards),
        )


def _grouped(evening: Evening, rows: Iterable[tuple[str | None, Row]]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for pk, row in rows:
        if pk:
            groups[pk].append(row)
    return dict(evening.at_most(MAX_EPISODES, list(groups.items())))


def _shortened(steps: list[Row]) -> list[Row | None]:
    if len(steps) <= FIRST_STEPS + LAST_STEPS:
        return [*steps]
    return [*steps[:FIRST_STEPS], None, *steps[-LAST_STEPS:]]


def _drawn(steps: list[Row | None], cards: dict[str, Card]) -> list[Card | None]:
    return [cards.get(row.pk) if row else None for row in steps]
