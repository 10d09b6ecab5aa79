"""Preparing calls, challenges and fights, and arranging them."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.models import new_id
from campaigns.support.form_keys import id_to_make, posted_key
from campaigns.support.http import done
from campaigns.support.refusal import Refusal
from campaigns.support.writing import writing
from rolls.calls.dialog import call_dialog
from rolls.calls.forms import CallForm
from rolls.calls.kinds import kinds_in
from rolls.challenges.dialog import challenge_dialog
from rolls.challenges.forms import ChallengeForm
from rolls.fights.dialog import fight_dialog
from rolls.fights.forms import FightForm
from rolls.models import Call, Cue, Scene
from rolls.play.ready_foes import make_npcs
from rolls.play.responses import at_table, dialog, form_data, submitted
from rolls.play.scene import Preparing
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from . import services
from .access import cue_of, scene_of
from .forms import PlaceForm
from .prepared import prepared
from .stored import can_prepare

CueForm = CallForm | ChallengeForm | FightForm
_SAVE = "Save for later"


@at_table("GET", "POST", gm=True)
def new(request: HttpRequest, visit: Visit, scene_id: str, what: str) -> HttpResponse:
    preparing = Preparing(visit, scene := scene_of(visit.campaign, scene_id))
    form = _form(request, preparing, what)
    if submitted(request, form):
        _save(form, scene, id_to_make(request), _what(form, what))
        return done()
    return _dialog(request, form)


@at_table("GET", "POST", gm=True)
def edit(request: HttpRequest, visit: Visit, cue_id: str, what: str) -> HttpResponse:
    """Change a cue. A call can become another kind of call."""
    cue = cue_of(visit.campaign, cue_id)
    preparing = Preparing(visit, cue.scene)
    if request.method == "GET" and {what, cue.what} <= set(Call.Mode.values):
        # The call may have become another kind since the page with its Edit button was drawn.
        what = cue.what
    today = prepared(preparing, cue) if what == cue.what else None
    form = _form(request, preparing, what, today.setup if today else None)
    form.edits, form.started_from = True, (cue.what, cue.setup)
    if today and not form.is_bound:
        form.warn(today.problems)
    if request.method == "POST" and form.is_valid():
        what, setup = _what(form, what), form.setup().dump()
        is_retry = (what, setup) == (cue.what, cue.setup)
        if is_retry or form.is_ready():
            _save(form, cue.scene, cue.pk, what)
            return done()
    return _dialog(request, form)


@at_table("POST", gm=True)
def keep(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Keep the challenge of the table's own form in the scene that is on."""
    if visit.campaign.challenges.filter(pk=posted_key(request)).exists():
        raise IllegalMove("Not saved: this challenge has already started, so it can't be a draft.")
    preparing = Preparing(visit, None)
    form = ChallengeForm(request.POST, preparing)
    for name, errors in form.errors.items():
        label = f"{form.fields[name].label}: " if name in form.fields else ""
        raise IllegalMove(f"Not saved. {label}{errors[0]}")
    try:
        scene = services.scene_for_drafts(visit.campaign, new_id())
    except Refusal as refusal:
        raise IllegalMove(str(refusal)) from refusal
    _save(form, scene, id_to_make(request), Cue.CHALLENGE)
    return done()


@at_table("GET", "POST", gm=True)
def place(request: HttpRequest, visit: Visit, cue_id: str) -> HttpResponse:
    """Move a cue to another scene, or copy it to any."""
    cue = cue_of(visit.campaign, cue_id)
    form, today = PlaceForm(form_data(request), visit, cue), prepared(Preparing(visit, cue.scene), cue)
    if submitted(request, form):
        scene = scene_of(visit.campaign, form.value("scene"))
        if "copy" in request.POST:
            services.save_cue(scene=scene, pk=id_to_make(request), what=cue.what, setup=cue.setup)
        else:
            services.hand_cue_to(cue=cue, scene=scene)
        services.join_cast(scene=scene, npcs=today.npcs)
        return done()
    return dialog(request, form, today.title, "Move there", "rolls/prep/_place.html", cue=cue)


@at_table("POST", gm=True)
def move(request: HttpRequest, visit: Visit, cue_id: str) -> HttpResponse:
    cue = cue_of(visit.campaign, cue_id)
    try:
        to = int(request.POST.get("number", ""))
    except ValueError:
        raise BadRequest("That is no place in a scene.") from None
    services.move_cue(cue=cue, to=to)
    return done()


@at_table("POST", gm=True)
def delete(request: HttpRequest, visit: Visit, cue_id: str) -> HttpResponse:
    with suppress(Http404):
        services.delete_cue(cue=cue_of(visit.campaign, cue_id))
    return done()


def _form(request: HttpRequest, visit: Preparing, what: str, start: Any = None) -> CueForm:
    """Make the table's own form for this sort of cue. `start` is the setup to edit, which is of that sort."""
    if not can_prepare(visit.ruleset, what):
        raise Http404
    data = form_data(request)
    if what == Cue.CHALLENGE:
        return ChallengeForm(data, visit, start)
    if what == Cue.FIGHT:
        return FightForm(data, visit, start)
    form = CallForm(data, visit, kinds_in(visit.ruleset), what, start)
    # The party may yet change, so only a call for named characters is refused for who can roll it.
    if request.method == "POST" and form.is_valid():
        draft = form.draft()
        if not draft.is_for_the_party and (refusal := draft.refusal()):
            form.add_error(None, refusal)
    return form


def _what(form: CueForm, opened_as: str) -> str:
    """Return the sort of cue that the form makes. A call's form picks its own kind."""
    return form.mode if isinstance(form, CallForm) else opened_as


def _dialog(request: HttpRequest, form: CueForm) -> HttpResponse:
    if isinstance(form, CallForm):
        return call_dialog(request, form, "Save")
    if isinstance(form, ChallengeForm):
        return challenge_dialog(request, form, _SAVE)
    intro = "They fight the party of that day. If a fight is on by then, they join it."
    return fight_dialog(request, form, "Who fights?", _SAVE, intro=intro)


def _save(form: CueForm, scene: Scene, pk: str, what: str) -> None:
    setup = form.setup().dump()
    with writing(form.visit.campaign):
        if isinstance(form, FightForm):
            make_npcs(form.visit.member, form.new_foes())
        services.save_cue(scene=scene, pk=pk, what=what, setup=setup)
    # The form's visit read the characters before any ready foe joined them.
    visit = Preparing(form.visit, scene)
    services.join_cast(scene=scene, npcs=prepared(visit, Cue(scene=scene, what=what, setup=setup)).npcs)
