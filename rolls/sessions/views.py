from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import for_gm, for_members, gm_changes
from campaigns.models import Member
from campaigns.support.downloads import download, file_name
from campaigns.support.form_keys import id_to_make
from campaigns.support.gone import if_gone_return_to
from campaigns.support.http import done, get_or_post, posted, toast
from campaigns.support.pages import run_form
from campaigns.support.refusal import Refusal
from campaigns.support.workload import slow
from rolls.calls.clues import show_lapsed_clues
from rolls.history.choices import current_session_id
from rolls.history.downloads import markdown_chunks
from rolls.history.views import reader_for
from rolls.log.entries import SESSION_GAP, open_session_id
from rolls.log.visibility import Viewer, readable
from rolls.models import ROLL_KINDS, FormerSession, PlaySession
from rolls.play.visit import Visit
from rolls.table.board import Board, BoardOptions
from rolls.table.pending import Pending

from .chat import chat_text
from .evening import Evening
from .forms import SessionForm
from .last_time import last_time_for, still_pending
from .markdown import story_markdown
from .recap import Recap
from .regrouping import delete_session, merge_session, session_before
from .services import close_last_time, end_session, name_session, start_session, write_summary

SESSIONS_PER_PAGE = 20
_MERGED = "Session {} is now part of this one."
_DELETED = "Session {} is deleted. Its entries are still in the log."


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
    if former := member.campaign.former_sessions.filter(pk=session_id).first():
        return _lead_on(request, former)
    viewer, session = Viewer.of(member), _session(member, session_id)
    told, may_edit = Recap(Evening(viewer, session)), member.is_gm and not member.campaign.archived
    totals = told.totals()
    context = {
        "member": member,
        "session": session,
        "is_open": session.pk == open_session_id(member.campaign_id),
        "recap": told,
        "totals": totals,
        "runs_for_days": bool(totals["last"]) and totals["last"] - totals["first"] > SESSION_GAP,
        "ruleset": viewer.ruleset,
        "may_edit": may_edit,
        "earlier": session_before(session) if may_edit else None,
    }
    return render(request, "rolls/sessions/recap.html", context)


@slow
@require_GET
@for_members
def markdown(request: HttpRequest, member: Member, session_id: str) -> HttpResponseBase:
    reader, session = reader_for(request, member), _session_or_successor(member, session_id)
    story = story_markdown(Recap(Evening(reader, session)))
    chunks = markdown_chunks(reader, session, timezone.get_current_timezone(), story)
    return download(chunks, file_name(member.campaign, f"session-{session.number}.md"))


@slow
@require_GET
@for_members
def chat(request: HttpRequest, member: Member, session_id: str) -> HttpResponse:
    text = chat_text(_session_or_successor(member, session_id))
    return render(request, "rolls/sessions/_chat.html", {"text": text})


@slow
@require_GET
@for_members
def last_time(request: HttpRequest, member: Member) -> HttpResponse:
    """Draw the text of "Last time", for its panel at the table or for a dialog."""
    # No request marks the moment when a session lapses. This is the first one of those who come back.
    show_lapsed_clues(member.campaign)
    visit, sessions = Visit(member), member.campaign.play_sessions
    board = Board(visit, BoardOptions.of(request), Pending(member.campaign_id, [member]))
    current = sessions.filter(pk=open_session_id(member.campaign_id)).first()
    last = last_time_for(visit.viewer)
    told = last.challenges_told if last else ()
    pending = still_pending(board, current.created if current else timezone.now())
    context = {
        "member": member,
        "last_time": last,
        "pending": [(panel_id, title) for panel_id, title in pending if panel_id not in told],
        "in_dialog": "dialog" in request.GET,
    }
    return render(request, "rolls/sessions/_last_time.html", context)


@require_POST
@for_members
def close(request: HttpRequest, member: Member) -> HttpResponse:
    close_last_time(member)
    return done()


@slow
@require_POST
@for_gm
def merge(request: HttpRequest, member: Member, session_id: str) -> HttpResponse:
    # A retry finds the session merged already, and `merge_session` then does nothing.
    into_id = request.POST.get("into", "")
    merged = member.campaign.former_sessions.filter(pk=session_id, merged_into=into_id).first()
    session = merged or _session(member, session_id)
    try:
        merge_session(by=member, session_id=session.pk, into_id=into_id)
    except Refusal as refusal:
        return toast(str(refusal), 409)
    messages.success(request, _MERGED.format(session.number))
    return HttpResponseClientRedirect(reverse("recap", args=[member.campaign_id, into_id]))


@slow
@require_POST
@for_gm
@if_gone_return_to("sessions")
def delete(request: HttpRequest, member: Member, session_id: str) -> HttpResponse:
    session = _session(member, session_id)
    delete_session(by=member, session_id=session.pk)
    messages.success(request, _DELETED.format(session.number))
    return HttpResponseClientRedirect(reverse("sessions", args=[member.campaign_id]))


@get_or_post
@gm_changes
def session_dialog(request: HttpRequest, member: Member, session_id: str | None = None) -> HttpResponse:
    """Show or save a session's form.

    With no id, the dialog offers the open session or a new one. The form posts to the session that it showed.
    """
    open_id = open_session_id(member.campaign_id)
    shown_id = session_id or open_id
    session = _session(member, shown_id) if shown_id else None
    form = SessionForm(posted(request), session)

    def act() -> HttpResponse:
        changes = form.edits.against(form.standing)
        name = changes.get("name", form.standing["name"])
        if session and "summary" in changes:
            write_summary(by=member, session_id=session.pk, summary=changes["summary"])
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


def _session_or_successor(member: Member, session_id: str) -> PlaySession:
    """Find the session with this id, or the session that it was merged into."""
    return _session(member, current_session_id(member, session_id))


def _lead_on(request: HttpRequest, former: FormerSession) -> HttpResponse:
    """Answer a link to the recap of a session that was merged or deleted."""
    if former.merged_into_id:
        messages.info(request, _MERGED.format(former.number))
        return redirect("recap", former.campaign_id, former.merged_into_id)
    messages.info(request, _DELETED.format(former.number))
    return redirect("sessions", former.campaign_id)
