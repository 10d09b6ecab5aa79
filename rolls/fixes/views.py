"""An entry's permanent page, and the views that change a roll afterwards."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.vary import vary_on_headers

from campaigns.access import controls
from campaigns.support.http import done, from_htmx
from rolls.applying.panel import applying_of
from rolls.calls.loading import known_call
from rolls.journal.panel import page_choices
from rolls.log.cards import cards_for
from rolls.log.visibility import visible
from rolls.models import CLUE_KINDS, Audience, Entry, Kind
from rolls.play.access import known_entry, may_edit_note
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit

from . import audiences, services
from .audiences import reveal_all
from .forms import CorrectionForm, HideForm
from .panel import offer_on


@vary_on_headers("HX-Request")
@at_table("GET")
def show(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    viewer, entry = visit.viewer, known_entry(visit.viewer, entry_id)
    followers = visible(viewer).filter(Q(redraws=entry) | Q(hit=entry, kind__in=CLUE_KINDS))
    changes = sorted(followers, key=lambda each: each.number)
    card, *change_cards = cards_for(viewer, [entry, *changes])
    mine = entry.character and controls(visit.member, entry.character) and not card.blind
    fixable = viewer.is_gm and entry.is_roll and not visit.campaign.archived
    return fragment(
        request,
        visit,
        "rolls/fixes/_dialog.html" if from_htmx(request) else "rolls/fixes/page.html",
        title=f"{card.who}’s note" if entry.kind == Kind.NOTE else f"{card.who} {card.what}",
        card=card,
        changes=change_cards,
        offer=offer_on(visit, entry) if mine and entry.is_roll else None,
        applying=applying_of(visit, entry),
        journal=page_choices(viewer, entry) if card.is_public and not visit.campaign.archived else None,
        call_id=entry.call_id,
        secret_answers=len(audiences.secret_answers(entry.call_id)) if fixable and not entry.is_open else 0,
        may_reveal=fixable and not entry.is_open,
        was_hidden=bool(entry.hidden_from),
        may_hide=fixable and entry.audience != Audience.GM,
        may_edit=may_edit_note(viewer, entry) and not visit.campaign.archived,
        may_correct=fixable and not entry.voided and entry.kind != Kind.FREE,
        may_void=fixable and not entry.voided,
    )


@at_table("POST", needs=lambda ruleset: ruleset.hero_points)
def late_hero(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry = known_entry(visit.viewer, entry_id)
    if not (entry.character and controls(visit.member, entry.character)):
        raise PermissionDenied("That is not your roll.")
    services.add_hero_die(tap(request, visit), entry_id=entry.pk)
    return done()


@at_table("GET", "POST", gm=True)
def correct(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry = _known_roll(visit, entry_id)
    form = CorrectionForm(form_data(request), visit, entry)
    if submitted(request, form):
        services.correct(
            tap(request, visit),
            entry_id=entry.pk,
            target=form.target,
            options=form.options(),
            not_an_action=bool(form.value("not_an_action")),
            added=form.added,
        )
        return done()
    intro = "The dice stand, and the result is worked out again."
    return dialog(request, form, f"Correct {entry.title}", "Correct it", intro=intro)


@at_table("POST", gm=True)
def void(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    services.void(tap(request, visit), entry_id=known_entry(visit.viewer, entry_id).pk)
    return done()


@at_table("POST", gm=True)
def reveal(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry = known_entry(visit.viewer, entry_id)
    audiences.reveal(tap(request, visit), entry_id=entry.pk, only_unhide="again" in request.POST)
    return done()


@at_table("GET", "POST", gm=True)
def hide(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry = _known_roll(visit, entry_id)
    form = HideForm(form_data(request), visit, entry)
    if submitted(request, form):
        audiences.hide(visit=visit, entry_id=entry.pk, audience=form.value("audience"))
        return done()
    intro = "It leaves everyone else’s screens, and so does its damage. It still counts."
    return dialog(request, form, f"Hide {entry.title}", "Hide it", intro=intro)


def _known_roll(visit: Visit, entry_id: str) -> Entry:
    entry = known_entry(visit.viewer, entry_id)
    if not entry.is_roll:
        raise Http404
    return entry


@at_table("POST", gm=True)
def reveal_rolls(request: HttpRequest, visit: Visit, call_id: str) -> HttpResponse:
    return done(reveal_all(tap(request, visit), call_id=known_call(visit.viewer, call_id).call.pk))
