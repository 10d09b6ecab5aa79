from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_GET
from django_filters import FilterSet

from campaigns.access import for_members
from campaigns.models import Member
from campaigns.support.workload import slow
from rolls.history.choices import character_choices, one_of, session_choices, with_current_session
from rolls.log.visibility import readable
from rolls.play.visit import Visit

from . import charts
from .counting import Sums
from .figures import Figures
from .subtotals import running_sums


class ScopeFilter(FilterSet):
    session = one_of("Session", "All")
    character = one_of("Character", "Everyone")

    def __init__(self, data: QueryDict, visit: Visit) -> None:
        data = with_current_session(visit.member, data)
        super().__init__(data, readable(visit.viewer).filter(voided=False))
        self.names = dict(character_choices(visit.member))
        self.filters["session"].extra["choices"] = session_choices(visit.member, data.get("session", ""))
        self.filters["character"].extra["choices"] = list(self.names.items())


@slow
@require_GET
@for_members
def statistics(request: HttpRequest, member: Member) -> HttpResponse:
    visit = Visit(member)
    scope = ScopeFilter(request.GET, visit)
    context = {"member": member, "form": scope.form}
    if not scope.is_valid():
        return render(request, "rolls/statistics/page.html", context, status=422)
    figures = Figures(visit, _sums(visit, scope), scope.names)
    return render(request, "rolls/statistics/page.html", context | _charts(figures))


def _sums(visit: Visit, scope: ScopeFilter) -> Sums:
    if not scope.form.cleaned_data["session"]:
        return running_sums(visit, scope.qs, scope.form.cleaned_data["character"])
    sums = Sums()
    sums.add(visit, scope.qs, after=0)
    return sums


def _charts(figures: Figures) -> dict[str, Any]:
    skills, ruleset = figures.by_skill(), figures.visit.ruleset
    naturals = figures.naturals()
    return {
        "skills": skills,
        "skill_bars": charts.skill_bars(skills),
        "ruleset": ruleset,
        "has_criticals": bool(naturals) or ruleset.has_criticals(figures.visit.campaign.house_rules),
        "naturals": naturals,
        "natural_bars": charts.natural_bars(naturals),
        "luck_charts": [charts.LuckChart(*each) for each in figures.luck().items()],
        "dice": [(tally, charts.columns(tally)) for tally in figures.dice()],
        "baseline": charts.BASELINE,
    }
