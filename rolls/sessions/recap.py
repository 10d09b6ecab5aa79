"""What is worth remembering of one play session, as one viewer may see it."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Max, Q

from rolls.challenges.state import ChallengeState, challenge_states
from rolls.log.cards import Card, cards_for
from rolls.log.visibility import Viewer, degree_known, readable
from rolls.models import ROLL_KINDS, Challenge, Entry, Kind, PlaySession
from rolls.rules.values import BODGES, CRITICALS, SUCCESSES
from rolls.wording import plural

# For each part of a recap. History has the rest.
MAX_CARDS = 60
MAX_CHALLENGES = 20
NATURALS = CRITICALS + BODGES


@dataclass(frozen=True)
class Section:
    cards: list[Card]
    has_more: bool


@dataclass(frozen=True)
class Story:
    """A challenge as it stands now, with what happened to it in the session."""

    state: ChallengeState
    progress: int | None
    attempts: list[Card]
    ending: Card | None

    @property
    def other_attempts(self) -> int:
        return self.state.attempts_made - len(self.attempts)


class Recap:
    def __init__(self, viewer: Viewer, session: PlaySession) -> None:
        self.viewer = viewer
        self.entries = readable(viewer).filter(session=session, voided=False).order_by("number")

    def totals(self) -> dict[str, object]:
        judged = Q(level__isnull=False)
        return self.entries.aggregate(
            last=Max("created"),
            rolls=Count("pk", filter=Q(kind__in=ROLL_KINDS)),
            judged=Count("pk", filter=judged),
            successes=Count("pk", filter=judged & Q(outcome__in=SUCCESSES)),
            hero_points=Count("pk", filter=Q(hero_spent=True)),
        )

    def challenges(self) -> list[Story]:
        entries = self.entries.filter(challenge__isnull=False)
        played = Challenge.objects.filter(pk__in=entries.values("challenge")).order_by("created")
        states = challenge_states(played[:MAX_CHALLENGES])
        shown = entries.filter(challenge__in=[state.challenge for state in states])
        endings = {
            entry.challenge_id: entry for entry in shown.filter(kind=Kind.CHALLENGE).exclude(outcome="")
        }
        attempts = defaultdict(list)
        for entry in shown.filter(kind__in=ROLL_KINDS)[:MAX_CARDS]:
            attempts[entry.challenge_id].append(entry)
        return [
            self._story(state, attempts[state.challenge.pk], endings.get(state.challenge.pk))
            for state in states
        ]

    @property
    def naturals_title(self) -> str:
        ruleset = self.viewer.ruleset
        return f"{plural(ruleset.critical_name)} and {plural(ruleset.bodge_name).lower()}"

    def naturals(self) -> Section:
        return self._section(Q(outcome__in=NATURALS) & degree_known(self.viewer))

    def hero_points(self) -> Section:
        """List the hero points given and spent.

        A point spent late shows on its roll, so the news of it is left out.
        """
        return self._section(Q(hero_spent=True) | Q(kind=Kind.HERO, redraws=None))

    def contests(self) -> Section:
        return self._section(Q(kind=Kind.CONTEST))

    def notes(self) -> Section:
        return self._section(Q(kind=Kind.NOTE))

    def _story(self, state: ChallengeState, attempts: list[Entry], ending: Entry | None) -> Story:
        [card] = cards_for(self.viewer, [ending]) if ending else [None]
        return Story(state, state.progress_for(self.viewer), cards_for(self.viewer, attempts), card)

    def _section(self, wanted: Q) -> Section:
        found = list(self.entries.filter(wanted)[: MAX_CARDS + 1])
        return Section(cards_for(self.viewer, found[:MAX_CARDS]), len(found) > MAX_CARDS)
