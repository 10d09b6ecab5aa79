"""What a campaign gathers beside its log: a journal, and the pictures of its scenes."""

from io import BytesIO

from django.db import transaction
from PIL import Image

from campaigns.models import Campaign
from rolls.models import Audience, Clipping, JournalPage, PageVersion, Picture
from rolls.models.journal import MAX_PAGES, MAX_TEXT_IN_PAGES
from rolls.pictures.encoding import MAX_MEGAPIXELS, reencode
from rolls.prep.sample import MAP

from .prep import NOTES, TEXT, add_scenes, written

PAGE_LENGTH = 1500


def write_journal(campaign: Campaign, pages: int, length: int = PAGE_LENGTH) -> None:
    """Write pages that each have an earlier version and, while the log has enough, a card."""
    cards = iter(
        campaign.entries.filter(audience=Audience.EVERYONE, kind="check").order_by("-number")[:pages]
    )
    for number in range(1, pages + 1):
        fields = {"title": f"Rumour {number}", "written_by": "Mira"}
        page = JournalPage.objects.create(campaign=campaign, text=written(length, number), **fields)
        PageVersion.objects.create(page=page, text=written(length // 2, number), **fields)
        if card := next(cards, None):
            Clipping.objects.create(page=page, entry=card)


@transaction.atomic
def fill_journal(campaign_id: str) -> None:
    """Write as many pages as a journal holds, with nearly all the text that it holds."""
    write_journal(Campaign.objects.get(pk=campaign_id), MAX_PAGES, MAX_TEXT_IN_PAGES // MAX_PAGES - 20)


def largest_picture() -> bytes:
    """Enlarge the demo's map to the most pixels that an upload may have."""
    file, height = BytesIO(), 5000
    with Image.open(MAP) as original:
        original.convert("RGB").resize((MAX_MEGAPIXELS * 10**6 // height, height)).save(file, "JPEG")
    return file.getvalue()


def illustrate(campaign: Campaign, pictures: int) -> dict[str, str]:
    """Give the demo's map to this many scenes, adding scenes as needed. Return each one's picture, by id."""
    bare = campaign.scenes.filter(picture=None).order_by("position")
    add_scenes(campaign, pictures - bare.count(), [], TEXT, NOTES)
    jpeg, given = reencode(BytesIO(MAP.read_bytes())), {}
    for scene in bare[:pictures]:
        scene.picture = Picture.objects.create(campaign=campaign, jpeg=jpeg)
        scene.save(update_fields=["picture"])
        given[scene.pk] = scene.picture.pk
    return given
