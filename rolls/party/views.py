from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import controlled_character
from campaigns.http import done
from rolls.play.forms.fields import number
from rolls.play.responses import at_table, dialog, fragment, posted, submitted, tap
from rolls.play.scene import Scene

from . import services
from .forms import NumberForm
from .panel import Pad


@at_table("POST", gm=True, needs=lambda ruleset: ruleset.hero_points)
def hero_points(request: HttpRequest, scene: Scene, character_id: str) -> HttpResponse:
    character = controlled_character(scene.member, character_id)
    services.change_hero_points(
        tap(request, scene), character=character, change=-1 if "take" in request.POST else 1
    )
    # Another tap may follow, so an open dialog stays open.
    return HttpResponse(status=204, headers={"HX-Trigger": "counted"})


@at_table("GET", "POST", gm=True, needs=lambda ruleset: ruleset.hero_points)
def refill(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = NumberForm(posted(request), scene, number("Refill to", 1, services.MAX_HERO_POINTS, 3))
    if submitted(request, form):
        services.refill_hero_points(tap(request, scene), to=form.value("number"))
        return done()
    return dialog(request, form, "Refill hero points", "Refill", intro="Anyone who has more keeps them.")


@at_table("GET", "POST", gm=True, needs=lambda ruleset: ruleset.tactics)
def tactics(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = NumberForm(posted(request), scene, number("Modifier", -20, 20, scene.campaign.party_modifier or 1))
    if submitted(request, form):
        services.set_tactics(tap(request, scene), modifier=form.value("number"))
        return done()
    intro = "A flat modifier on every check that the party makes, until you end it."
    return dialog(request, form, "Tactics", "Give it to the party", intro=intro)


@at_table("POST")
def condition(request: HttpRequest, scene: Scene, character_id: str, key: str) -> HttpResponse:
    character, known = controlled_character(scene.member, character_id), scene.ruleset.conditions.get(key)
    if known is None:
        raise Http404
    if not (scene.member.is_gm or known.ends_with_attack):
        raise PermissionDenied("Only the GM can change that condition.")
    services.set_condition(scene=scene, character=character, key=key, on="off" not in request.POST)
    return done()


@at_table("GET")
def pad(request: HttpRequest, scene: Scene, character_id: str) -> HttpResponse:
    character = controlled_character(scene.member, character_id)
    return fragment(request, scene, "rolls/party/_pad.html", title=character.name, pad=Pad(scene, character))
