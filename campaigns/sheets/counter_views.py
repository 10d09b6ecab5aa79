"""The dialog of a saved character's counter."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import members_change
from campaigns.models import Character, Member
from campaigns.models.counters import find_counter
from campaigns.support.http import get_or_post, posted

from . import counter_services, items
from .counter_forms import CounterForm
from .items import COUNTERS


@get_or_post
@members_change
def edit_counter(request: HttpRequest, member: Member, character_id: str, key: str = "") -> HttpResponse:
    character = items.editable_character(member, character_id)
    counter = find_counter(character.counters, key)
    if key and not counter and request.method == "GET":
        return _redrawn(request, member, character)
    form = CounterForm(posted(request), counter)

    def act() -> HttpResponse:
        if key:
            counter_services.edit_counter(by=member, character=character, key=key, edits=form.edits)
        else:
            counter_services.add_counter(by=member, character=character, values=form.values)
        return _redrawn(request, member, character)

    delete_url = counter and reverse("delete_counter", args=[member.campaign_id, character_id, key])
    return items.run_dialog(
        request,
        COUNTERS,
        form,
        act,
        owner=character,
        item_name=counter and counter.name,
        delete_url=delete_url,
    )


@require_POST
@members_change
def delete_counter(request: HttpRequest, member: Member, character_id: str, key: str) -> HttpResponse:
    character = items.editable_character(member, character_id)
    items.run_deletion(partial(counter_services.delete_counter, by=member, character=character, key=key))
    return _redrawn(request, member, character)


def _redrawn(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    character.refresh_from_db(fields=["counters"])
    return items.redrawn(request, items.saved_list(COUNTERS, member, character))
