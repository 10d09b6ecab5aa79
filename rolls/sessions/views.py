from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from campaigns.access import for_members
from campaigns.form_keys import id_to_make
from campaigns.http import done, get_or_post, posted
from campaigns.models import Member
from campaigns.views.pages import gm_changes, run_form
from campaigns.workload import slow
from rolls.log.entries import open_session_id
from rolls.log.visibility import Viewer, readable
from rolls.models import ROLL_KINDS, PlaySession
from rolls.play.visit import Visit

from .forms import SessionForm
from .recap import Recap
from .services import end_session, name_session, start_session

SESSIONS_PER_PAGE = 20


@slow
@require_GET
@for_members
def sessions(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(member.campaign.play_sessions.all(), SESSIONS_PER_PAGE).get_page(request.GET.get("page"))
    rolls = readable(Viewer.of(member)).filter(session__in=list(page), kind__in=ROLL_KINDS, voided=False)
    counts = dict(rolls.values_list("session").annotate(Count("pk")))
    context = {
        "member": member,
        "page": page,
        "rows": [(session, counts.get(session.pk, 0)) for session in page],
        "open_id": open_session_id(member.campaign_id),
    }
    return render(request, "rolls/sessions/list.html", context)


@slow
@require_GET
@for_members
def recap(request: HttpRequest, member: Member, session_id: str) -> HttpResponse:
    visit, session = Visit(member), _session(member, session_id)
    context = {
        "member": member,
        "session": session,
        "is_open": session.pk == open_session_id(member.campaign_id),
        "recap": Recap(visit.viewer, session),
        "ruleset": visit.ruleset,
        "has_criticals": visit.ruleset.has_criticals(visit.campaign.house_rules),
    }
    return render(request, "rolls/sessions/recap.html", context)


@get_or_post
@gm_changes
def session_dialog(request: HttpRequest, member: Member, session_id: str | None = None) -> HttpResponse:
    """Show or save a session's form.

    With no id, it offers the open session or a new one. Its form posts to the session that it showed.
    """
    open_id = open_session_id(member.campaign_id)
    shown_id = session_id or open_id
    session = _session(member, shown_id) if shown_id else None
    standing = session.name if session else ""
    form = SessionForm(posted(request), standing)

    def act() -> HttpResponse:
        name = form.edits.against({"name": standing}).get("name", standing)
        if session is None:
            start_session(by=member, name=name, key=id_to_make(request))
        elif session_id and "end" in request.POST:
            end_session(by=member, session=session, name=name)
        else:
            name_session(by=member, session_id=session.pk, name=name)
        return done()

    context = {"member": member, "session": session, "is_open": shown_id == open_id}
    return run_form(request, "rolls/sessions/_dialog.html", form, act, **context)


def _session(member: Member, session_id: str) -> PlaySession:
    return get_object_or_404(member.campaign.play_sessions, pk=session_id)
