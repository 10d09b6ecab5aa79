"""Giving a scene its picture, and deleting that picture. Call inside `writing`."""

from campaigns.support.refusal import require_room
from rolls.log.entries import append
from rolls.log.live import nudge, topics
from rolls.log.readdressing import word_of_change
from rolls.models import Entry, Picture, Scene
from rolls.models.pictures import MAX_PICTURES


def set_picture(*, scene: Scene, jpeg: bytes) -> None:
    """Store a picture from `reencode` in place of the scene's own. No card shows it yet."""
    if scene.picture_id is None:
        require_room(scene.campaign.pictures.count(), MAX_PICTURES, "pictures in a campaign")
    delete_picture(scene=scene)
    scene.picture = Picture.objects.create(campaign_id=scene.campaign_id, jpeg=jpeg)
    scene.save(update_fields=["picture"])
    nudge(scene.campaign_id, topics.BOARD, [])


def delete_picture(*, scene: Scene) -> None:
    """Delete any picture of the scene. The cards that showed the picture keep their title and text."""
    if scene.picture_id is None:
        return
    cards = list(Entry.objects.filter(picture=scene.picture_id).order_by("number"))
    Picture.objects.filter(pk=scene.picture_id).delete()
    scene.picture = None
    for card in cards:
        card.picture = None
        append(word_of_change(card))
    nudge(scene.campaign_id, topics.BOARD, [])
