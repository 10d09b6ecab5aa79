from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django_htmx.http import HttpResponseClientRedirect

from campaigns.support.http import done
from rolls.log.visibility import addressed
from rolls.models import Entry, Kind
from rolls.play.access import known_entry, may_edit_note
from rolls.play.responses import at_table, dialog, form_data, submitted, tap
from rolls.play.visit import Visit

from . import services
from .forms import NoteForm


@at_table("GET", "POST")
def write(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = NoteForm(form_data(request), visit)
    if submitted(request, form):
        services.write_note(tap(request, visit), **form.note())
        return done()
    return dialog(request, form, "Write in the log", "Post")


@at_table("GET", "POST")
def edit(request: HttpRequest, visit: Visit, note_id: str) -> HttpResponse:
    note = _own(visit, known_entry(visit.viewer, note_id))
    form = NoteForm(form_data(request), visit, note)
    if submitted(request, form):
        services.edit_note(tap(request, visit), entry_id=note.pk, **form.note())
        return done()
    return dialog(request, form, "Edit the note", "Save", "rolls/notes/_form.html", note=note)


@at_table("POST")
def delete(request: HttpRequest, visit: Visit, note_id: str) -> HttpResponse:
    note = get_object_or_404(addressed(visit.viewer), pk=note_id)
    if note.kind != Kind.ERASED:
        services.delete_note(visit=visit, entry_id=_own(visit, note).pk)
    if note.pk in request.headers.get("HX-Current-URL", ""):
        # The note's own page no longer exists.
        return HttpResponseClientRedirect(visit.campaign.get_absolute_url())
    return done()


def _own(visit: Visit, note: Entry) -> Entry:
    if note.kind != Kind.NOTE:
        raise Http404
    if not may_edit_note(visit.viewer, note):
        raise PermissionDenied("Only its author or the GM can change a note.")
    return note
