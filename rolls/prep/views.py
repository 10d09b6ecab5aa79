"""The Prep pages: the list of scenes, and each scene."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.support.form_keys import id_to_make
from campaigns.support.gone import if_gone_return_to
from campaigns.support.http import done, posted
from campaigns.support.pages import run_form
from campaigns.support.workload import slow
from campaigns.support.writing import writing
from rolls.models.prep import MAX_SCENES
from rolls.party.forms import NumberForm
from rolls.play.forms.fields import number
from rolls.play.ready_foes import make_npcs
from rolls.play.responses import at_table, dialog, form_data, fragment, submitted
from rolls.play.scene import Preparing
from rolls.play.visit import Visit

from . import services
from .access import scene_of
from .forms import CastForm, SceneForm
from .panel import ScenePanel, scene_lines


# The list checks many cues.
@slow
@at_table("GET", gm=True)
def prep(request: HttpRequest, visit: Visit) -> HttpResponse:
    return fragment(request, visit, "rolls/prep/list.html", lines=scene_lines(Preparing(visit, None)))


@slow
@at_table("GET", gm=True)
def to_check(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    """Count a scene's warnings, for a line far down the list of scenes."""
    shown = scene_of(visit.campaign, scene_id)
    count = ScenePanel(Preparing(visit, shown), shown).to_check
    return fragment(request, visit, "rolls/prep/list.html#to_check", to_check=count)


# The page works out the odds of every cue in the scene.
@slow
@at_table("GET", gm=True)
def scene(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    shown = scene_of(visit.campaign, scene_id)
    panel = ScenePanel(Preparing(visit, shown), shown)
    return fragment(request, visit, "rolls/prep/scene.html", scene=shown, panel=panel)


@at_table("GET", "POST", gm=True)
def edit(request: HttpRequest, visit: Visit, scene_id: str | None = None) -> HttpResponse:
    campaign = visit.campaign
    edited = scene_of(campaign, scene_id) if scene_id else None
    form = SceneForm(posted(request), edited)

    def act() -> HttpResponse:
        if edited:
            services.edit_scene(scene=edited, edits=form.edits)
            return redirect(edited)
        after = campaign.scenes.filter(pk=request.GET.get("after")).first()
        return redirect(
            services.add_scene(campaign=campaign, pk=id_to_make(request), values=form.values, after=after)
        )

    return run_form(request, "rolls/prep/edit.html", form, act, member=visit.member, scene=edited)


@at_table("GET", "POST", gm=True)
def cast(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    edited = scene_of(visit.campaign, scene_id)
    form = CastForm(form_data(request), Preparing(visit, edited))
    if request.method == "POST" and form.is_valid():
        # A retired NPC stays in the cast, in case the NPC is brought back.
        retired = visit.campaign.characters.filter(pk__in=edited.cast, retired=True)
        counts = {each.pk: edited.cast[each.pk] for each in retired}
        counts |= form.counts()
        if counts == edited.cast or form.is_ready():
            with writing(visit.campaign):
                make_npcs(visit.member, form.new_foes())
                services.set_cast(scene=edited, cast=counts)
            return done()
    return dialog(request, form, "Who is in this scene?", "Save", "rolls/play/_counts.html")


@at_table("GET", "POST", gm=True)
def move(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    moved = scene_of(visit.campaign, scene_id)
    form = NumberForm(form_data(request), visit, number("Make it scene", 1, MAX_SCENES, moved.position))
    if submitted(request, form):
        services.move_scene(scene=moved, to=form.value("number"))
        return done()
    return dialog(request, form, moved.name, "Move")


@at_table("POST", gm=True)
@if_gone_return_to("prep")
def delete(request: HttpRequest, visit: Visit, scene_id: str) -> HttpResponse:
    deleted = scene_of(visit.campaign, scene_id)
    services.delete_scene(scene=deleted)
    messages.success(request, f"{deleted} is deleted.")
    return HttpResponseClientRedirect(reverse("prep", args=[visit.campaign.pk]))
