from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from ..access import for_gm
from ..catalog import catalog_of
from ..form_keys import id_to_make
from ..forms.base import NameForm, RenameForm
from ..http import get_or_post, posted
from ..models import Member
from ..services import skills as service
from ..workload import slow
from .pages import attempt, deletion_page, form_page, gm_changes


@get_or_post
@gm_changes
def attributes(request: HttpRequest, member: Member) -> HttpResponse:
    form = NameForm(posted(request), "New attribute")
    form.fields["name"].help_text = "Every character starts with 0 in it."

    def act() -> HttpResponse:
        service.add_attribute(by=member, pk=id_to_make(request), **form.cleaned_data)
        return redirect("attributes", member.campaign_id)

    rows = list(catalog_of(member.campaign).attributes.values())
    with_neighbours = zip([None, *rows], rows, [*rows[1:], None], strict=False)
    return form_page(request, "attributes", form, act, member=member, attributes=with_neighbours)


@get_or_post
@gm_changes
def edit_attribute(request: HttpRequest, member: Member, attribute_id: str) -> HttpResponse:
    attribute = get_object_or_404(member.campaign.attributes, pk=attribute_id)
    form = RenameForm(posted(request), attribute.name)

    def act() -> HttpResponse:
        service.rename_attribute(by=member, attribute=attribute, edits=form.edits)
        return redirect("attributes", member.campaign_id)

    stays = service.why_attribute_stays(attribute)
    return form_page(request, "attribute", form, act, member=member, attribute=attribute, stays=stays)


@require_POST
@gm_changes
def move_attribute(request: HttpRequest, member: Member, attribute_id: str, places: int) -> HttpResponse:
    attribute = get_object_or_404(member.campaign.attributes, pk=attribute_id)
    past = request.POST.get("past", "")
    attempt(request, "", service.move_attribute, by=member, attribute=attribute, places=places, past=past)
    return redirect("attributes", member.campaign_id)


@slow
@get_or_post
@for_gm
def delete_attribute(request: HttpRequest, member: Member, attribute_id: str) -> HttpResponse:
    attribute = get_object_or_404(member.campaign.attributes, pk=attribute_id)
    delete = partial(service.delete_attribute, by=member, attribute=attribute)
    stays = service.why_attribute_stays(attribute)
    return deletion_page(request, member, attribute, delete, then="attributes", stays=stays)
