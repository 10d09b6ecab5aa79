from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django_htmx.http import HttpResponseClientRedirect

from campaigns.http import done
from rolls.log.visibility import addressed
from rolls.models import Entry, Kind
from rolls.play.access import known_entry, may_edit_note
from rolls.play.responses import at_table, dialog, posted, submitted, tap
from rolls.play.scene import Scene

from . import services
from .forms import NoteForm


@at_table("GET", "POST")
def write(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = NoteForm(posted(request), scene)
    if submitted(request, form):
        services.write_note(tap(request, scene), **form.note())
        return done()
    return dialog(request, form, "Write in the log", "Post")


@at_table("GET", "POST")
def edit(request: HttpRequest, scene: Scene, note_id: str) -> HttpResponse:
    note = _own(scene, known_entry(scene.viewer, note_id))
    form = NoteForm(posted(request), scene, note)
    if submitted(request, form):
        services.edit_note(tap(request, scene), entry_id=note.pk, **form.note())
        return done()
    return dialog(request, form, "Edit the note", "Save", "rolls/notes/_form.html", note=note)


@at_table("POST")
def delete(request: HttpRequest, scene: Scene, note_id: str) -> HttpResponse:
    note = get_object_or_404(addressed(scene.viewer), pk=note_id)
    if note.kind != Kind.NO_CARD:
        services.delete_note(scene=scene, entry_id=_own(scene, note).pk)
    if note.pk in request.headers.get("HX-Current-URL", ""):
        # Its own page is gone with it.
        return HttpResponseClientRedirect(scene.campaign.get_absolute_url())
    return done()


def _own(scene: Scene, note: Entry) -> Entry:
    if note.kind != Kind.NOTE:
        raise Http404
    if not may_edit_note(scene.viewer, note):
        raise PermissionDenied("Only its author or the GM can change a note.")
    return note
