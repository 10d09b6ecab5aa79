from datetime import date, datetime, time, timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone
from django_filters import CharFilter, DateFilter, FilterSet

from rolls.log.searching import MAX_SEARCH, SearchForm
from rolls.log.visibility import Viewer, visible
from rolls.models import CARDLESS_KINDS, Entry, Kind
from rolls.play.visit import Visit
from rolls.rules import Ruleset

from .choices import Choices, character_choices, one_of, session_choices, with_current_session
from .finder import Finder, lanes_for
from .outcomes import CRITICAL_CHOICES, OUTCOMES, outcome_known
from .search import matching


def _outcome_choices(visit: Visit, chosen: str) -> Choices:
    ruleset = visit.ruleset
    # A link may lead to criticals from before their house rule was switched off.
    is_used = chosen in CRITICAL_CHOICES or ruleset.has_criticals(visit.campaign.house_rules)
    naturals = [("fluke", ruleset.critical_name), ("bodge", ruleset.bodge_name)] if is_used else []
    endings = [("won", "Challenge won"), ("lost", "Challenge lost")]
    return [("success", "Success"), ("failure", "Failure"), *naturals, *endings]


def _kind_choices(ruleset: Ruleset) -> Choices:
    is_used: dict[str, object] = {
        Kind.STRENGTH: ruleset.strength,
        Kind.DAMAGE: ruleset.damage,
        Kind.INITIATIVE: ruleset.initiative,
        Kind.ROUND: ruleset.initiative,
        Kind.HERO: ruleset.hero_points,
        Kind.HELD_CLUE: False,
    }
    labels = dict(Kind.choices) | {Kind.DAMAGE.value: "Damage or healing"}
    return [(kind, label) for kind, label in labels.items() if is_used.get(kind, kind not in CARDLESS_KINDS)]


def _day(label: str) -> DateFilter:
    return DateFilter(
        label=label,
        method="leave_to_finder",
        widget=forms.DateInput({"type": "date"}),
        input_formats=["%Y-%m-%d"],
        validators=[
            MinValueValidator(date(1900, 1, 1), "Pick a day from the year 1900 on."),
            MaxValueValidator(date(2999, 12, 31), "Pick a day before the year 3000."),
        ],
        error_messages={"invalid": "Write the day like 2025-03-31."},
    )


class HistoryForm(SearchForm):
    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first day.")


class HistoryFilter(FilterSet):
    q = CharFilter(label="Search", method="search", max_length=MAX_SEARCH, widget=forms.SearchInput)
    session = one_of("Session", "All sessions", method="leave_to_finder")
    character = one_of("Character", "Everyone")
    skill = one_of("Skill", "Any skill")
    kind = one_of("Kind", "Any kind", method="leave_to_finder")
    outcome = one_of("Outcome", "Any outcome", method="only_readable")
    challenge = one_of("Challenge", "Any or none")
    since = _day("First day")
    until = _day("Last day")

    class Meta:
        form = HistoryForm

    def __init__(self, data: QueryDict, visit: Visit, reader: Viewer | None = None) -> None:
        """Build the filter's fields. With a `reader`, the filter finds only what that viewer may see."""
        self.reader = reader or visit.viewer
        data = with_current_session(visit.member, data)
        super().__init__(data, visible(self.reader))
        self.visit = visit
        offers = {
            "session": session_choices(visit.member, data.get("session", "")),
            "character": character_choices(visit.member),
            "skill": [(pk, skill.name) for pk, skill in visit.catalog.skills.items()],
            "kind": _kind_choices(visit.ruleset),
            "outcome": _outcome_choices(visit, data.get("outcome", "")),
            "challenge": self._challenge(data.get("challenge", "")),
        }
        for name, choices in offers.items():
            self.filters[name].extra["choices"] = choices

    def finder(self) -> Finder:
        """Return the finder for this filter. Call once the filter is known to be valid."""
        wanted = self.form.cleaned_data
        outcomes = OUTCOMES[wanted["outcome"]] if wanted["outcome"] else ()
        lanes = lanes_for(wanted["kind"], outcomes, by_skill=bool(wanted["skill"]))
        finder = Finder(self.visit.campaign.pk, self.qs, lanes)
        # Narrow the range, or PostgreSQL would read from the log's end to find a character who left long ago.
        for link in ("session", "challenge", "character"):
            if wanted[link]:
                finder = finder.during(**{link: wanted[link]})
        if wanted["since"]:
            finder = finder.since(_start_of(wanted["since"]))
        if wanted["until"]:
            finder = finder.until(_start_of(wanted["until"] + timedelta(days=1)))
        return finder

    def chosen(self) -> list[tuple[str, str]]:
        """List the filters in force: each one's label, and the query string without that filter."""
        wanted = {name: str(value) for name, value in self.form.cleaned_data.items() if value}
        return [
            (self._in_words(name, value), urlencode({k: v for k, v in wanted.items() if k != name}))
            for name, value in wanted.items()
        ]

    def only_readable(self, entries: QuerySet[Entry], name: str, value: str) -> QuerySet[Entry]:
        return entries.filter(outcome_known(value, self.reader))

    def search(self, entries: QuerySet[Entry], name: str, value: str) -> QuerySet[Entry]:
        return entries.filter(matching(value, self.reader))

    def leave_to_finder(self, entries: QuerySet[Entry], name: str, value: Any) -> QuerySet[Entry]:
        return entries

    def _in_words(self, name: str, value: str) -> str:
        choices = self.filters[name].extra.get("choices")
        return dict(choices)[value] if choices else f"{self.filters[name].label}: {value}"

    def _challenge(self, chosen: str) -> Choices:
        """Offer only the chosen challenge, since one is picked by following a link."""
        challenges = self.visit.campaign.challenges
        return list(challenges.filter(pk=chosen).values_list("pk", "name")) if chosen else []


def _start_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))
