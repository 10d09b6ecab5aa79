"""One character's check: their own, a called one, or an attempt at a challenge."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.models import Character
from campaigns.support.http import done
from rolls.play.odds import Odds, odds
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap, unless_repeated
from rolls.play.terms import Choices, Terms
from rolls.play.visit import Visit

from . import services
from .forms import CheckForm


@at_table("GET", "POST")
def roll(request: HttpRequest, visit: Visit, character_id: str, subject_id: str) -> HttpResponse:
    character, subject = controlled_character(visit.member, character_id), visit.subject(subject_id)
    if subject is None or getattr(subject, "retired", False):
        raise Http404
    form = CheckForm(form_data(request), visit, character, subject, None)
    if submitted(request, form):
        services.roll_check(
            tap(request, visit), character=character, terms=form.terms(), choices=form.choices()
        )
        return done()
    return show_form(request, form)


def on_given_terms(
    request: HttpRequest,
    visit: Visit,
    character: Character,
    read_terms: Callable[[], Terms],
    make: Callable[[Choices], None],
) -> HttpResponse:
    def answer() -> HttpResponse:
        terms = read_terms()
        form = CheckForm(form_data(request), visit, character, terms.subject, terms)
        if submitted(request, form):
            make(form.choices())
            return done()
        return show_form(request, form)

    return unless_repeated(request, visit, answer)


def show_form(request: HttpRequest, form: CheckForm) -> HttpResponse:
    visit, character = form.visit, form.character
    if form.errors:
        chances = Odds(refusal=next(iter(form.errors.values())).as_text().lstrip("* "))
    else:
        chances = odds(visit, character, form.terms(), form.choices())
    if "preview" in request.GET:
        return fragment(request, visit, "rolls/checks/_form.html#odds", odds=chances)
    return dialog(request, form, form.title, "Roll", "rolls/checks/_form.html", odds=chances)
