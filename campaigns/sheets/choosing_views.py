"""The page that offers the free characters, then the ready ones, then a blank sheet."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import members_change
from campaigns.models import Member, new_id
from campaigns.models.base import NAME_LENGTH
from campaigns.support.form_keys import id_to_make
from campaigns.support.forms import Form, NameField, NumberField
from campaigns.support.http import get_or_post, posted
from campaigns.support.limits import MAX_CHARACTERS
from campaigns.support.pages import run_form
from campaigns.support.refusal import Refusal

from . import services
from .choosing import offers, take_ready

_TEMPLATE = "campaigns/sheets/choose_character.html"


class ReadyForm(Form):
    """The form on a ready character's card."""

    ready = forms.CharField(required=False)
    name = NameField(required=False)
    known_players = NumberField("Players", (0, MAX_CHARACTERS))


@get_or_post
@members_change
def choose_character(request: HttpRequest, member: Member) -> HttpResponse:
    form, context = ReadyForm(posted(request)), _context(request, member)
    if not form.is_bound and not (context["free"] or context["offers"] or context["may_give_back"]):
        return redirect("new_character", member.campaign_id)

    def act() -> HttpResponse:
        try:
            take_ready(by=member, pk=id_to_make(request), **form.cleaned_data)
        except Refusal as refusal:
            if refusal.field:
                raise
            # More than one card is out of date, so the whole page is loaded again.
            messages.error(request, str(refusal))
            return redirect("choose_character", member.campaign_id)
        # A GM stays, to add more.
        return (
            render(request, _TEMPLATE, _context(request, member))
            if member.is_gm
            else redirect(member.campaign)
        )

    return run_form(request, _TEMPLATE, form, act, **context)


def _context(request: HttpRequest, member: Member) -> dict[str, Any]:
    no_more = services.why_no_more(member)
    ready = [] if no_more else offers(member.campaign)
    about = {offer.sheet.name: offer.sheet.about for offer in ready}
    free = services.unclaimed(member.campaign).only("name", "campaign", "made_from")
    playing = None if member.is_gm else services.in_play(member).order_by("created").last()
    return {
        "member": member,
        "name_length": NAME_LENGTH,
        "no_more": no_more,
        "playing": playing,
        "may_give_back": playing and services.may_give_back(member, playing),
        "free": [] if no_more or member.is_gm else [(each, about.get(each.made_from)) for each in free],
        "offers": [offer for offer in ready if member.is_gm or not offer.free],
        # A player's cards share one key, so that taps on two of them make one character. A refused card
        # keeps that key.
        "shared_key": "" if member.is_gm else request.POST.get("key") or new_id(),
    }
