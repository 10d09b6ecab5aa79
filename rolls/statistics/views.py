from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_GET
from django_filters import FilterSet

from campaigns.access import for_members
from campaigns.models import Member

from ..history.choices import character_choices, one_of, session_choices
from ..scene import Scene
from ..visibility import readable
from . import charts
from .counting import Figures


class ScopeFilter(FilterSet):
    session = one_of("Session", "All")
    character = one_of("Character", "Everyone")

    def __init__(self, data: QueryDict, scene: Scene) -> None:
        # Every number passes, but naming it makes SQLite read a whole log in the order that it is stored.
        super().__init__(data, readable(scene.viewer).filter(voided=False, number__gt=0))
        self.names = dict(character_choices(scene.member))
        self.filters["session"].extra["choices"] = session_choices(scene.member, data.get("session", ""))
        self.filters["character"].extra["choices"] = list(self.names.items())


@require_GET
@for_members
def statistics(request: HttpRequest, member: Member) -> HttpResponse:
    scene = Scene(member)
    scope = ScopeFilter(request.GET, scene)
    context = {"member": member, "form": scope.form}
    if not scope.is_valid():
        return render(request, "rolls/statistics/page.html", context, status=422)
    return render(
        request, "rolls/statistics/page.html", context | _charts(Figures(scene, scope.qs, scope.names))
    )


def _charts(figures: Figures) -> dict[str, Any]:
    skills, has_naturals = figures.by_skill(), figures.scene.has("naturals")
    naturals = figures.naturals() if has_naturals else []
    return {
        "skills": skills,
        "skill_bars": charts.skill_bars(skills),
        "has_naturals": has_naturals,
        "naturals": naturals,
        "natural_bars": charts.natural_bars(naturals),
        "luck_charts": [charts.LuckChart(*each) for each in figures.luck().items()],
        "dice": [(tally, charts.columns(tally)) for tally in figures.dice()],
        "baseline": charts.BASELINE,
    }
