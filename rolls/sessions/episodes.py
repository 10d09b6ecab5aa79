"""The parts of a recap that sum up many entries, such as challenges, obstacles and called checks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from campaigns.support.pasted import published
from rolls.challenges.former_goals import with_goals_as_of
from rolls.challenges.loading import ChallengeLoader
from rolls.challenges.state import ChallengeState
from rolls.log.cards import Card
from rolls.log.visibility import readable
from rolls.models import ROLL_KINDS, Call, Challenge, Entry, Kind
from rolls.rules.values import FAILURES, SUCCESSES
from rolls.wording import listed

from .evening import EntryRow, Evening

# The most episodes of each kind in one recap.
MAX_EPISODES, MAX_CHECKS = 20, 40
# A list of more people than this ends in a count of the rest.
MOST_NAMED = 12
# A longer episode is told by its first and last steps.
FIRST_STEPS, LAST_STEPS = 5, 15
# Passing, proposing and the like tell no story.
_TOLD_MOVES = ("help", "award")
# Other kinds of call are told as obstacles, or by the card of their outcome.
_PLAIN_CALLS = (Call.Mode.CHECK, Call.Mode.SPLIT)


@dataclass
class Episode:
    # Lets a template tell an episode from a card, since both come in one list.
    is_episode = True

    # The number of the episode's first entry, which gives its place in the evening.
    number: int
    kind: str
    title: str
    # The episode's state at the end of the evening, and whether that is "good" or "bad".
    status: str = ""
    tone: str = ""
    text: str = ""
    facts: list[str] = field(default_factory=list)
    # The cards of what people did. None stands for the steps that are left out.
    steps: list[Card | None] = field(default_factory=list)
    ending: Card | None = None
    challenge_id: str = ""
    # A summary of the steps, for a message that has no room for the steps themselves.
    gist: str = ""
    # A minor episode is the first to be left out where room is short.
    is_minor: bool = False


def challenges(evening: Evening) -> Iterator[Episode]:
    played = _grouped(evening, ((row.challenge, row) for row in evening.rows))
    if not played:
        return
    through = evening.last_number
    loaded = ChallengeLoader(
        with_goals_as_of(list(Challenge.objects.filter(pk__in=played)), through), through
    )
    news = Entry.objects.filter(challenge__in=played, number__gt=through).values_list("challenge", "kind")
    changed_later = {pk for pk, kind in news if kind == Kind.CHALLENGE}
    steps = {pk: _shortened([row for row in rows if _is_step(row)]) for pk, rows in played.items()}
    endings = {pk: row for pk, rows in played.items() for row in rows if _is_ending(row)}
    cards = evening.cards([*endings.values(), *(row for rows in steps.values() for row in rows if row)])
    for challenge in loaded.challenges:
        pk = challenge.pk
        ending = cards.get(endings[pk].pk) if pk in endings else None
        # A daily challenge's shares of work are a score already, and its ending says how that came out.
        is_scored = challenge.is_daily and ending is not None
        yield Episode(
            played[pk][0].number,
            "Challenge",
            published(challenge.name),
            status=_status(challenge, ending, changed_later=pk in changed_later),
            tone={"won": "good", "lost": "bad"}.get(ending.tone, "") if ending else "",
            text=published(challenge.description),
            facts=[] if is_scored else [_totals(evening, ChallengeState(challenge, loaded))],
            steps=_drawn(steps[pk], cards),
            ending=ending,
            challenge_id=pk,
            gist=_shares_of_work(played[pk]) if challenge.is_daily else "",
        )


def _shares_of_work(rows: list[EntryRow]) -> str:
    """Sum up a daily challenge's attempts, which the others did not watch."""
    attempts = [row for row in rows if row.kind in ROLL_KINDS]
    made = Counter(row.who for row in attempts)
    good = Counter(row.who for row in attempts if row.outcome in SUCCESSES)
    shares = [f"{who} {good[who]} of {count}" for who, count in made.items()]
    return f"Attempts that succeeded: {listed(shares, MOST_NAMED)}." if shares else ""


def _is_step(row: EntryRow) -> bool:
    return row.kind in ROLL_KINDS or row.act in _TOLD_MOVES


def _is_ending(row: EntryRow) -> bool:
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
    tries = _tries(evening, tried)
    for pk, rows in tried.items():
        winner = next((row for row in rows if row.outcome in SUCCESSES), None)
        last = winner or rows[-1]
        count = sum(made for number, made in tries[pk].items() if number <= last.number)
        counted = "1 try" if count == 1 else f"{count} tries"
        yield Episode(
            rows[0].number,
            "Obstacle",
            _reason(rows, cards),
            status="Overcome" if winner else "",
            tone="good" if winner else "",
            facts=[f"{winner.who} made it, after {counted}." if winner else f"{counted} failed."],
            steps=_drawn(steps[pk], cards),
        )


def _tries(evening: Evening, call_ids: Collection[str]) -> dict[str, dict[int, int]]:
    """Count the tries of each attempt in any session, by obstacle id and then by entry number."""
    attempts = readable(evening.viewer).filter(call__in=call_ids, voided=False)
    columns = ("call", "number", "record__check__tries", "record__earlier_tries")
    tries: dict[str, dict[int, int]] = defaultdict(dict)
    for call_id, number, so_far, earlier in attempts.filter(kind=Kind.CHECK).values_list(*columns):
        # A record leaves out the values that are the defaults.
        tries[call_id][number] = (so_far or 1) - (earlier or 0)
    return tries


def called_checks(evening: Evening) -> Iterator[Episode]:
    """Make an episode of each call that has a reason, from the answers that the viewer may read."""
    answers = (row for row in evening.rows if row.call__mode in _PLAIN_CALLS and row.kind == Kind.CHECK)
    with_reason = ((row.call, row) for row in answers if published(row.call__reason or "").strip())
    called = _grouped(evening, with_reason, MAX_CHECKS)
    steps = {pk: _shortened(rows) for pk, rows in called.items()}
    cards = evening.cards(row for rows in steps.values() for row in rows if row)
    for pk, rows in called.items():
        yield Episode(
            rows[0].number,
            "Check",
            _reason(rows, cards),
            steps=_drawn(steps[pk], cards),
            gist=" ".join(_results(rows, cards)),
            is_minor=True,
        )


def _results(answers: list[EntryRow], cards: dict[str, Card]) -> Iterator[str]:
    """Sum up the answers, such as "Mira and Tam succeeded." With no target, list each total."""
    for verb, outcomes in (("succeeded", SUCCESSES), ("failed", FAILURES)):
        if names := [row.who for row in answers if row.level is not None and row.outcome in outcomes]:
            yield f"{listed(names, MOST_NAMED)} {verb}."
    for row in answers:
        if row.level is None and (card := cards.get(row.pk)):
            yield f"{card.who} rolled {card.shown_total}."


def _reason(answers: list[EntryRow], cards: dict[str, Card]) -> str:
    """Return the call's reason as its first answer has it, or else the name of what was rolled."""
    first = cards.get(answers[0].pk)
    return first.text if first and first.text else answers[0].what


def _grouped(
    evening: Evening, rows: Iterable[tuple[str | None, EntryRow]], most: int = MAX_EPISODES
) -> dict[str, list[EntryRow]]:
    groups = defaultdict(list)
    for pk, row in rows:
        if pk:
            groups[pk].append(row)
    return dict(evening.at_most(most, list(groups.items())))


def _shortened(steps: list[EntryRow]) -> list[EntryRow | None]:
    if len(steps) <= FIRST_STEPS + LAST_STEPS:
        return [*steps]
    return [*steps[:FIRST_STEPS], None, *steps[-LAST_STEPS:]]


def _drawn(steps: list[EntryRow | None], cards: dict[str, Card]) -> list[Card | None]:
    return [cards.get(row.pk) if row else None for row in steps]
