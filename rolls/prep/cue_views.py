"""Preparing calls, challenges and fights, and arranging them."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.models import new_id
from campaigns.support.form_keys import id_to_make, posted_key
from campaigns.support.http import done
from campaigns.support.refusal import Refusal
from rolls.models import Cue, Scene
from rolls.play.forms.casting import COUNT, CastingForm
from rolls.play.responses import at_table, dialog, form_data, submitted
from rolls.play.scene import Preparing
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

from . import services
from .access import cue_of, scene_of
from .answers import Answers, answers_of, ids_in
from .forms import PlaceForm
from .recipes import Recipe, can_prepare, recipe_of
from .rehearsal import Rehearsal, first_error


@at_table("GET", "POST", gm=True)
def new(request: HttpRequest, visit: Visit, scene_id: str, what: str) -> HttpResponse:
    scene, recipe = scene_of(visit.campaign, scene_id), _recipe(visit, what)
    form = recipe.form(Preparing(visit, scene), form_data(request), request.GET)
    if request.method == "POST":
        recipe.try_out(form, with_party=False)
    if submitted(request, form):
        _save(form, scene, id_to_make(request), what)
        return done()
    return recipe.show(
        request, form, lambda other: reverse("new_cue", args=[visit.campaign.pk, scene_id, other])
    )


@at_table("GET", "POST", gm=True)
def edit(request: HttpRequest, visit: Visit, cue_id: str, what: str) -> HttpResponse:
    """Change a cue. A call can become another kind, whose tab brings along what the form said."""
    cue, recipe = cue_of(visit.campaign, cue_id), _recipe(visit, what)
    preparing = Preparing(visit, cue.scene)
    data = form_data(request)
    if data is None and what == cue.what:
        rehearsal = Rehearsal(preparing, cue)
        # Coming back from another tab, what that tab said takes the place of the stored answers.
        for name, values in request.GET.lists():
            rehearsal.data.setlist(name, values)
        form = rehearsal.form_to_edit()
    else:
        form = recipe.form(preparing, data, request.GET)
    form.edits, form.started_from = True, (cue.what, cue.answers)
    if request.method == "POST":
        recipe.try_out(form, with_party=False)
    if request.method == "POST" and form.is_valid():
        is_retry = (what, answers_of(form)) == (cue.what, cue.answers)
        if is_retry or form.is_ready():
            _save(form, cue.scene, cue.pk, what)
            return done()
    return recipe.show(
        request, form, lambda other: reverse("edit_cue", args=[visit.campaign.pk, cue_id, other])
    )


@at_table("POST", gm=True)
def keep(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Keep the challenge of the table's own form in the scene that is on."""
    if visit.campaign.challenges.filter(pk=posted_key(request)).exists():
        raise IllegalMove("Not saved: this challenge has already started, so it can't be a draft.")
    form = recipe_of(Cue.CHALLENGE).form(Preparing(visit, None), request.POST)
    if not form.is_valid():
        raise IllegalMove(f"Not saved. {first_error(form)}")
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
    form, rehearsal = PlaceForm(form_data(request), visit, cue), Rehearsal(Preparing(visit, cue.scene), cue)
    if submitted(request, form):
        scene = scene_of(visit.campaign, form.value("scene"))
        if "copy" in request.POST:
            services.save_cue(scene=scene, pk=id_to_make(request), what=cue.what, answers=cue.answers)
        else:
            services.hand_cue_to(cue=cue, scene=scene)
        services.join_cast(scene=scene, npcs=_npcs(rehearsal.form, cue.answers))
        return done()
    return dialog(request, form, rehearsal.outline.title, "Move there", "rolls/prep/_place.html", cue=cue)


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
    services.delete_cue(cue=cue_of(visit.campaign, cue_id))
    return done()


def _recipe(visit: Visit, what: str) -> Recipe:
    if not can_prepare(visit.ruleset, what):
        raise Http404
    return recipe_of(what)


def _save(form: CastingForm, scene: Scene, pk: str, what: str) -> None:
    answers = answers_of(form)
    services.save_cue(scene=scene, pk=pk, what=what, answers=answers)
    services.join_cast(scene=scene, npcs=_npcs(form, answers))


def _npcs(form: CastingForm, answers: Answers) -> dict[str, int]:
    """Count the NPCs that a cue names, who belong in its scene's cast."""
    named = ids_in(answers)
    npcs = [each.pk for each in form.cast if each.is_npc and each.pk in named]
    return {pk: (form.value(COUNT + pk) if form.is_valid() else None) or 1 for pk in npcs}
