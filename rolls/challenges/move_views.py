"""The moves of a challenge: a character's, and the GM's."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character, controls
from campaigns.models import Character, Skill
from campaigns.support.http import done
from campaigns.support.pasted import published
from rolls.checks.views import on_given_terms
from rolls.play.access import known_entry
from rolls.play.forms.base import TableForm
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted, tap
from rolls.play.visit import Visit
from rolls.rules.challenges import Ending, Move
from rolls.rules.values import IllegalMove

from . import moves
from .helping import HelpPreview
from .move_forms import AllowForm, AwardForm, ProposalForm
from .panel import Repertoire, Tracks
from .state import ChallengeState, known_state


def _contender(visit: Visit, challenge_id: str, character_id: str) -> tuple[ChallengeState, Character]:
    return known_state(visit.viewer, challenge_id), controlled_character(visit.member, character_id)


@at_table("GET")
def act_for(request: HttpRequest, visit: Visit, challenge_id: str, character_id: str) -> HttpResponse:
    state, character = _contender(visit, challenge_id, character_id)
    state.require(Move("help", character.pk), character)
    return fragment(
        request,
        visit,
        "rolls/challenges/_repertoire_dialog.html",
        title=f"{character.name}: {published(state.challenge.name)}",
        challenge=state.challenge,
        repertoire=Repertoire(visit, state, character),
    )


@at_table("GET", "POST")
def attempt(
    request: HttpRequest, visit: Visit, challenge_id: str, character_id: str, skill_id: str
) -> HttpResponse:
    state, character = _contender(visit, challenge_id, character_id)
    return on_given_terms(
        request,
        visit,
        character,
        lambda: state.attempt_terms(visit, character, skill_id),
        lambda choices: moves.attempt(
            tap(request, visit), state=state, skill_id=skill_id, character=character, choices=choices
        ),
    )


@at_table("GET", "POST")
def help_out(request: HttpRequest, visit: Visit, challenge_id: str, character_id: str) -> HttpResponse:
    """Say what a character's help would add, and then give it."""
    state, character = _contender(visit, challenge_id, character_id)
    if request.method == "POST":
        moves.help_next(tap(request, visit), state=state, character=character)
        return done()
    state.require_helper(character)
    preview = HelpPreview(visit, state, character)
    return dialog(
        request,
        TableForm(None, visit),
        f"{character.name}’s help",
        "Help anyway" if preview.adds_nothing else "Help",
        "rolls/challenges/_help.html",
        challenge=state.challenge,
        preview=preview,
    )


@at_table("POST")
def pass_turn(request: HttpRequest, visit: Visit, challenge_id: str, character_id: str) -> HttpResponse:
    state, character = _contender(visit, challenge_id, character_id)
    moves.pass_turn(tap(request, visit), state=state, character=character)
    return done()


@at_table("POST")
def accept_loss(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    attempt = known_entry(visit.viewer, entry_id)
    if not (visit.member.is_gm or (attempt.character and controls(visit.member, attempt.character))):
        raise PermissionDenied("That is not your roll.")
    moves.accept_loss(attempt=attempt)
    return done()


@at_table("GET", "POST")
def propose(request: HttpRequest, visit: Visit, challenge_id: str, character_id: str) -> HttpResponse:
    state, character = _contender(visit, challenge_id, character_id)
    form = ProposalForm(form_data(request), visit, state, character)
    if submitted(request, form):
        words = form.value("words") or ""
        moves.propose(tap(request, visit), state=state, character=character, skill=form.skill, words=words)
        return done()
    intro = "The GM allows it with a target, or declines. Asking doesn’t use your turn."
    return dialog(request, form, f"{character.name}: another skill", "Ask the GM", intro=intro)


@at_table("GET", "POST", gm=True)
def allow(request: HttpRequest, visit: Visit, challenge_id: str, skill_id: str) -> HttpResponse:
    state, skill = known_state(visit.viewer, challenge_id), _skill(visit, skill_id)
    form = AllowForm(form_data(request), visit, state)
    if submitted(request, form):
        moves.allow(
            tap(request, visit), state=state, skill=skill, target=form.target or 0, options=form.options()
        )
        return done()
    return dialog(request, form, f"Allow {skill.name}", "Allow it")


@at_table("POST", gm=True)
def decline(request: HttpRequest, visit: Visit, challenge_id: str, skill_id: str) -> HttpResponse:
    state = known_state(visit.viewer, challenge_id)
    moves.decline(tap(request, visit), state=state, skill=_skill(visit, skill_id))
    return done()


def _skill(visit: Visit, skill_id: str) -> Skill:
    if skill_id not in visit.catalog.skills:
        raise IllegalMove("That skill has been deleted.")
    return visit.catalog.skills[skill_id]


@at_table("GET", "POST", gm=True)
def award(request: HttpRequest, visit: Visit, challenge_id: str) -> HttpResponse:
    state = known_state(visit.viewer, challenge_id)
    form = AwardForm(form_data(request), visit, state)
    if submitted(request, form):
        moves.award(
            tap(request, visit),
            state=state,
            progress=form.value("progress"),
            failures=form.value("failures"),
            options=form.options(),
            words=form.value("words") or "",
        )
        return done()
    return dialog(
        request,
        form,
        f"Step in: {published(state.challenge.name)}",
        "Apply",
        "rolls/challenges/_award_form.html",
        challenge=state.challenge,
        tracks=Tracks(visit.viewer, state, visit.campaign.house_rules),
    )


@at_table("POST", gm=True)
def next_turn(request: HttpRequest, visit: Visit, challenge_id: str) -> HttpResponse:
    state = known_state(visit.viewer, challenge_id)
    moves.next_turn(tap(request, visit), state=state, turn=request.POST.get("turn", ""))
    return done()


@at_table("POST", gm=True)
def end(request: HttpRequest, visit: Visit, challenge_id: str, ending: Ending) -> HttpResponse:
    moves.end(tap(request, visit), state=known_state(visit.viewer, challenge_id), ending=ending)
    return done()


@at_table("POST")
def take_back(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    entry = known_entry(visit.viewer, entry_id)
    if not (entry.move and entry.challenge_id):
        raise Http404
    if not (visit.member.is_gm or entry.author_id == visit.member.pk):
        raise PermissionDenied("That is not your move.")
    moves.void_move(visit=visit, entry=entry)
    return done()
