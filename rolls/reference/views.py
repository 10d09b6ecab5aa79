from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import controls, for_gm, for_members, gm_changes, lasting_characters
from campaigns.models import Character, Member
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import run_form
from campaigns.support.workload import slow
from rolls.play.visit import Visit
from rolls.rules import notation
from rolls.rules.house import house_rules
from rolls.rules.ruleset import Switch, untrained_handicap

from .chances import party_chart, sample_chart
from .forms import HouseRulesForm, SubjectForm
from .grid import Grid
from .services import set_house_rules, stop_offering_primer

CHARACTERS_PER_PAGE = 50


@require_GET
@for_members
def rules(request: HttpRequest, member: Member) -> HttpResponse:
    # The page opens with the primer.
    stop_offering_primer(member)
    visit = Visit(member)
    context = {
        "member": member,
        "ruleset": visit.ruleset,
        "house": house_rules(visit.ruleset.house_type, visit.campaign.house_rules),
        "untrained": untrained_handicap(visit.ruleset, visit.campaign.house_rules),
        "chart": sample_chart(visit),
        "switched_charts": [(each, sample_chart(visit, each.option)) for each in _switches(visit)],
        "notation": notation,
    }
    return render(
        request, [f"rolls/reference/rules/{visit.ruleset.name}.html", "rolls/reference/rules.html"], context
    )


@require_POST
@for_members
def decline_primer(request: HttpRequest, member: Member) -> HttpResponse:
    """Answer with nothing, which takes the offer's place on the page."""
    stop_offering_primer(member)
    return HttpResponse()


@get_or_post
@gm_changes
def edit_house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    visit = Visit(member)
    standing = house_rules(visit.ruleset.house_type, visit.campaign.house_rules)
    form = HouseRulesForm(posted(request), standing)

    def act() -> HttpResponse:
        if changes := form.edits.against(form.standing):
            set_house_rules(visit=visit, house_rules=form.standing | changes, changes=form.describe(changes))
        messages.success(request, "House rules saved.")
        return redirect("house_rules", member.campaign_id)

    return run_form(request, "rolls/reference/house_rules.html", form, act, member=member)


@slow
@require_GET
@for_members
def party(request: HttpRequest, member: Member) -> HttpResponse:
    page, npcs = _characters(request, member)
    context = {
        "member": member,
        "page": page,
        "npcs": npcs,
        "own": lasting_characters(member)
        .filter(player=member, retired=False)
        .exclude(mark=Character.State.DEAD),
        "columns": [(character, controls(member, character)) for character in page],
        "grid": Grid(Visit(member), list(page)),
    }
    return render(request, "rolls/reference/party.html", context)


@slow
@require_GET
@for_gm
def odds(request: HttpRequest, member: Member) -> HttpResponse:
    visit = Visit(member)
    page, npcs = _characters(request, member, with_away=False)
    form = SubjectForm(request.GET, visit.catalog, _switches(visit))
    subject = visit.subject(form.cleaned_data["subject"]) if form.is_valid() else None
    switch = form.cleaned_data.get("switch", "")
    context = {
        "member": member,
        "page": page,
        "npcs": npcs,
        "form": form,
        "subject": subject,
        "switch": switch,
        "chart": subject and party_chart(visit, list(page), subject, switch),
    }
    return render(request, "rolls/reference/odds.html", context)


def _switches(visit: Visit) -> list[Switch]:
    return visit.ruleset.switches_under(visit.campaign.house_rules)


def _characters(request: HttpRequest, member: Member, *, with_away: bool = True) -> tuple[Page, bool]:
    """Return a page of the party, or of NPCs if the GM asks, and which of the two it is.

    The member's own characters come first.
    """
    npcs = member.is_gm and request.GET.get("show") == "npcs"
    characters = lasting_characters(member).filter(is_npc=npcs, retired=False).select_related("player")
    listed = (each for each in characters if npcs or each.is_in_party or (with_away and not each.is_dead))
    ordered = sorted(listed, key=lambda each: (each.player_id != member.pk, each.name.casefold()))
    return Paginator(ordered, CHARACTERS_PER_PAGE).get_page(request.GET.get("page")), npcs
