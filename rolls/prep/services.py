"""Making and arranging scenes and their cues, and playing a scene. Hold the campaign, as a POST does."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import F, Max

from campaigns.models import Campaign
from campaigns.support.edits import Edits, require_same
from campaigns.support.refusal import require_room
from rolls.log.entries import post_news
from rolls.log.live import nudge, topics
from rolls.log.readdressing import readdress
from rolls.models import Audience, Cue, Entry, Kind, Scene
from rolls.models.prep import MAX_CAST, MAX_CUES, MAX_SCENES
from rolls.pictures.services import delete_picture
from rolls.play.scene import current_scene
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove

DRAFTS = "Drafts"


def add_scene(*, campaign: Campaign, pk: str, values: dict[str, Any], after: Scene | None = None) -> Scene:
    """Make a scene, unless a retry has made it already. The scene goes last, or else follows `after`."""
    if made := campaign.scenes.filter(pk=pk).first():
        require_same(values, vars(made), f"{made.get_absolute_url()}edit/")
        return made
    require_room(count := campaign.scenes.count(), MAX_SCENES, "scenes")
    scene = Scene.objects.create(pk=pk, campaign=campaign, position=count + 1, **values)
    if after:
        move_scene(scene=scene, to=after.position + 1)
    note_scenes(campaign)
    return scene


def edit_scene(*, scene: Scene, edits: Edits) -> None:
    scene.save(update_fields=edits.apply(scene))
    redraw(scene.campaign_id)


def set_cast(*, scene: Scene, cast: Mapping[str, int]) -> None:
    scene.cast = cast
    scene.save(update_fields=["cast"])
    redraw(scene.campaign_id)


def join_cast(*, scene: Scene, npcs: Mapping[str, int]) -> None:
    """Add the NPCs who are not yet in the cast, as far as there is room."""
    new = [(pk, count) for pk, count in npcs.items() if pk not in scene.cast]
    set_cast(scene=scene, cast=scene.cast | dict(new[: max(MAX_CAST - len(scene.cast), 0)]))


def move_scene(*, scene: Scene, to: int) -> None:
    _arrange(_in_order(scene.campaign), scene, to)
    redraw(scene.campaign_id)


def delete_scene(*, scene: Scene) -> None:
    delete_picture(scene=scene)
    scene.delete()
    tidy_scenes(scene.campaign)


def tidy_scenes(campaign: Campaign) -> None:
    """Close any gaps in the order, after scenes have come or gone."""
    _number(_in_order(campaign))
    note_scenes(campaign)


def note_scenes(campaign: Campaign) -> None:
    campaign.has_scenes = campaign.scenes.exists()
    campaign.save(update_fields=["has_scenes"])
    redraw(campaign.pk)


def scene_for_drafts(campaign: Campaign, pk: str) -> Scene:
    """Return the scene that is on. If none is, put on the Drafts scene, made with this id if need be."""
    if scene := current_scene(campaign):
        return scene
    scene = campaign.scenes.filter(name=DRAFTS).first()
    scene = scene or add_scene(campaign=campaign, pk=pk, values={"name": DRAFTS})
    pick_scene(campaign=campaign, scene=scene)
    return scene


def save_cue(*, scene: Scene, pk: str, what: str, setup: dict[str, Any]) -> None:
    """Add a cue to the scene, or change the one with this id. `setup` is as `Setup.dump` gives it."""
    if not Cue.objects.filter(pk=pk, scene__campaign=scene.campaign_id).update(what=what, setup=setup):
        Cue.objects.create(pk=pk, scene=scene, position=_next_place(scene), what=what, setup=setup)
    redraw(scene.campaign_id)


def move_cue(*, cue: Cue, to: int) -> None:
    _arrange(cue.scene.cues.only("scene", "position"), cue, to)
    redraw(cue.scene.campaign_id)


def hand_cue_to(*, cue: Cue, scene: Scene) -> None:
    if cue.scene_id != scene.pk:
        cue.scene, cue.position = scene, _next_place(scene)
        cue.save(update_fields=["scene", "position"])
        redraw(scene.campaign_id)


def delete_cue(*, cue: Cue) -> None:
    redraw(cue.scene.campaign_id)
    cue.delete()


def count_launch(*, cue: Cue) -> None:
    cue.launches += 1
    cue.save(update_fields=["launches"])
    redraw(cue.scene.campaign_id)


def pick_scene(*, campaign: Campaign, scene: Scene | None) -> None:
    """Put a scene on the GMs' tables, or none. Players are told nothing."""
    campaign.scenes.filter(is_current=True).update(is_current=False)
    if scene:
        campaign.scenes.filter(pk=scene.pk).update(is_current=True)
    redraw(campaign.pk)


def read_aloud(*, visit: Visit, scene: Scene, after: str) -> str:
    """Post a scene's title, text and picture, unless that has been done since the card with id `after`."""
    if (scene.posted_id or "") != after:
        return "That has just been posted." if scene.posted_id else "That has just been taken back."
    if scene.posted_id:
        scene.posted_earlier.append(scene.posted_id)
    scene.posted = post_news(
        visit.member, Kind.SCENE, scene.name, text=scene.text, picture_id=scene.picture_id
    )
    scene.save(update_fields=["posted", "posted_earlier"])
    redraw(scene.campaign_id)
    nudge(scene.campaign_id, topics.LAST_TIME)
    return ""


def take_back_text(*, scene: Scene, card_id: str) -> None:
    """Take the scene's cards off the players' screens, if `card_id` is still the latest posting.

    Cards of an earlier play session are part of its recap. Those cards stay until the next tap.
    """
    last = scene.posted
    if last is None or last.pk != card_id:
        return
    earlier = Entry.objects.filter(campaign=scene.campaign_id, kind=Kind.SCENE, pk__in=scene.posted_earlier)
    staying = []
    for card in (*earlier.order_by("number"), last):
        if card.session_id == last.session_id:
            readdress(card, Audience.GM, None)
        else:
            staying.append(card)
    scene.posted = staying.pop() if staying else None
    scene.posted_earlier = [card.pk for card in staying]
    scene.save(update_fields=["posted", "posted_earlier"])
    redraw(scene.campaign_id)


def redraw(campaign_id: str) -> None:
    nudge(campaign_id, topics.BOARD, [])


def _next_place(scene: Scene) -> int:
    if scene.cues.count() >= MAX_CUES:
        raise IllegalMove(f"A scene holds at most {MAX_CUES} calls, challenges and fights. Begin another.")
    return scene.cues.aggregate(last=Max("position", default=0))["last"] + 1


def _in_order(campaign: Campaign) -> Iterable[Scene]:
    return campaign.scenes.only("campaign", "position")


def _arrange(rows: Iterable[Any], row: Scene | Cue, to: int) -> None:
    """Make the row number `to` among the rows, or else the first or last."""
    order = list(rows)
    order.insert(min(max(to, 1), len(order)) - 1, order.pop(order.index(row)))
    _number(order)


def _number(rows: Iterable[Any]) -> None:
    """Save the rows' places, with one query for each distance by which any have moved."""
    moved: dict[tuple[Any, int], list[str]] = {}
    for position, row in enumerate(rows, 1):
        if row.position != position:
            moved.setdefault((type(row), position - row.position), []).append(row.pk)
    for (model, distance), ids in moved.items():
        model.objects.filter(pk__in=ids).update(position=F("position") + distance)
