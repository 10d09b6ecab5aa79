from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.access import for_gm, gm_changes
from campaigns.models import Member
from campaigns.support.form_keys import id_to_make
from campaigns.support.forms import NameForm, RenameForm
from campaigns.support.gone import if_gone_return_to
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import attempt, deletion_page, run_form
from campaigns.support.workload import slow

from . import services
from .catalog import catalog_of


@get_or_post
@gm_changes
def attributes(request: HttpRequest, member: Member) -> HttpResponse:
    form = NameForm(posted(request), "New attribute")
    form.fields["name"].help_text = "Every character starts with 0 in it."

    def act() -> HttpResponse:
        services.add_attribute(by=member, pk=id_to_make(request), **form.cleaned_data)
        return redirect("attributes", member.campaign_id)

    rows = list(catalog_of(member.campaign).attributes.values())
    with_neighbours = zip([None, *rows], rows, [*rows[1:], None], strict=False)
    return run_form(
        request, "campaigns/skills/attributes.html", form, act, member=member, attributes=with_neighbours
    )


@get_or_post
@gm_changes
def edit_attribute(request: HttpRequest, member: Member, attribute_id: str) -> HttpResponse:
    attribute = get_object_or_404(member.campaign.attributes, pk=attribute_id)
    form = RenameForm(posted(request), attribute.name)

    def act() -> HttpResponse:
        services.rename_attribute(by=member, attribute=attribute, edits=form.edits)
        return redirect("attributes", member.campaign_id)

    stays = services.why_attribute_stays(attribute)
    return run_form(
        request, "campaigns/skills/attribute.html", form, act, member=member, attribute=attribute, stays=stays
    )


@require_POST
@gm_changes
def move_attribute(request: HttpRequest, member: Member, attribute_id: str, places: int) -> HttpResponse:
    attribute = get_object_or_404(member.campaign.attributes, pk=attribute_id)
    past = request.POST.get("past", "")
    attempt(request, "", services.move_attribute, by=member, attribute=attribute, places=places, past=past)
    return redirect("attributes", member.campaign_id)


@slow
@get_or_post
@for_gm
@if_gone_return_to("attributes")
def delete_attribute(request: HttpRequest, member: Member, attribute_id: str) -> HttpResponse:
    attribute = get_object_or_404(member.campaign.attributes, pk=attribute_id)
    delete = partial(services.delete_attribute, by=member, attribute=attribute)
    stays = services.why_attribute_stays(attribute)
    return deletion_page(
        request,
        "campaigns/skills/delete_attribute.html",
        member,
        attribute,
        delete,
        then="attributes",
        stays=stays,
    )
