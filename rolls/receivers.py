from collections.abc import Sequence
from typing import Any

from django.db.models import Model
from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns.models import Campaign, Character, Member
from campaigns.support.deletion import purge_in_batches
from campaigns.support.signals import (
    asking_if_used,
    cast_changed,
    discarding,
    duplicated,
    full_health_changed,
    listing_losses,
    retirement_changed,
    sheet_changed,
    skills_leaving,
)
from rolls.calls.settling import settle_attendance, settle_cast
from rolls.calls.state import unattended
from rolls.challenges.last_chance import review_last_chances
from rolls.conditions.turns import follow_marker
from rolls.health.full_health import follow_full_health
from rolls.log.entries import append, appended
from rolls.log.live import nudge, topics
from rolls.log.live.updates import Updates
from rolls.models import Audience, Call, Challenge, Entry, Kind, Place, PlaySession, SavedRoll, Wound
from rolls.order.steps import follow_retirement
from rolls.party import attendance
from rolls.party.farewells import tell_of_retirement
from rolls.prep.uses import scenes_using
from rolls.table.rendering import render_boards
from rolls.wording import counted, listed

_MOST_NAMED = 8


@receiver(sheet_changed)
def log_and_redraw(
    campaign: Campaign,
    character: Character | None = None,
    others: Sequence[Character] = (),
    by: Member | None = None,
    changes: Sequence[str] = (),
    deed: str = "",
    shows: bool = True,
    **_: Any,
) -> None:
    secret = character is not None and character.is_npc
    if character and (changes or deed) and not secret:
        entry = Entry(
            campaign=campaign,
            kind=Kind.SHEET,
            audience=Audience.PRIVATE,
            seat_id=character.player_id,
            author=by,
            character=character,
            who=by.name if by else "",
            what=f"{deed} {character.name}" if deed else f"changed {character.name}’s sheet",
            text="\n".join(changes),
        )
        append(entry)
    if character is None:
        attendance.review_reserves(campaign)
    # What others can see of a sheet is reported apart, with no character.
    nudge(campaign.pk, topics.SHEET, [character.player_id] if character else None)
    on_show = Place.objects.filter(unseen=False, campaign__rounds__open=True)
    if secret and shows and on_show.filter(character__in=[character, *others]).exists():
        for topic in (topics.ROUND, topics.OFFERS):
            nudge(campaign.pk, topic)


@receiver(full_health_changed)
def adjust_health(before: dict[str, int], by: Member | None, **_: Any) -> None:
    follow_full_health(before, by)


@receiver(cast_changed)
def settle_calls(campaign_id: str, character_id: str, **_: Any) -> None:
    settle_cast(campaign_id, character_id)


@receiver(retirement_changed)
def handle_retirement(character: Character, by: Member | None, **_: Any) -> None:
    if not character.is_npc:
        tell_of_retirement(character, by)
    follow_retirement(unattended(character.campaign), character)


@receiver(attendance.attendance_changed)
def stop_waiting(campaign: Campaign, **_: Any) -> None:
    settle_attendance(campaign.pk)
    review_last_chances(campaign.pk)
    follow_marker(unattended(campaign))


@receiver(attendance.fell)
def stop_asking(character: Character, **_: Any) -> None:
    settle_attendance(character.campaign_id, character)
    review_last_chances(character.campaign_id)


@receiver(post_save, sender=PlaySession)
def hold_marks(instance: PlaySession, created: bool, **_: Any) -> None:
    if created:
        attendance.hold_marks(instance.campaign_id)


@receiver(appended)
def follow_attendance(entry: Entry, **_: Any) -> None:
    """End tonight's marks with the session, and take whoever has rolled in the open out of reserve."""
    if entry.kind == Kind.SESSION_END:
        attendance.end_marks(entry.campaign)
    # A roll that is revealed has been made in the open too.
    roll = entry.redraws if entry.kind == Kind.FIX else entry
    is_open = roll and roll.is_roll and roll.audience == Audience.EVERYONE
    if roll and is_open and roll.character and roll.character.is_in_reserve:
        attendance.leave_reserve(roll.character)


@receiver(duplicated)
def copy_saved_rolls(original: Character, copy: Character, **_: Any) -> None:
    for saved in SavedRoll.objects.filter(character=original):
        SavedRoll.objects.create(character=copy, formula=saved.formula, label=saved.label)


@receiver(skills_leaving)
def keep_challenges_playable(campaign: Campaign, leaving: set[str], staying: set[str], **_: Any) -> str:
    """Name the pending challenges that would be left with too few skills to go on."""
    pending = campaign.challenges.filter(state=Challenge.State.PENDING)
    reasons = []
    for challenge in pending.filter(approaches__skill__in=leaving).distinct():
        left = len(staying.intersection(challenge.approaches.values_list("skill", flat=True)))
        if left < challenge.fewest_skills:
            lack = "one skill, and allows no skill twice in a row" if left else "no skill"
            reasons.append(
                f"The challenge “{challenge.name}” would be left with {lack}. "
                "First give it another skill, or close it."
            )
    return " ".join(reasons)


@receiver(skills_leaving)
def keep_saves_possible(campaign: Campaign, leaving: set[str], **_: Any) -> str:
    """Refuse while a spell waits for saves on one of the skills, since its damage would never land."""
    is_awaited = campaign.calls.filter(mode=Call.Mode.SAVE, pending=True, skill__in=leaving).exists()
    return "A spell is waiting for saves on that skill. First roll or cancel them." if is_awaited else ""


@receiver(listing_losses)
def name_scenes(campaign: Campaign, row: Model, **_: Any) -> str:
    titles = [f"“{name}”" for name in scenes_using(campaign, row).values_list("name", flat=True)]
    return f"its place in {counted(len(titles), 'scene')}: {listed(titles, _MOST_NAMED)}" if titles else ""


@receiver(asking_if_used)
def is_used(character: Character, **_: Any) -> bool:
    """The log tells once of a ready character's making. A pick, an edit or a roll would be a second entry."""
    return (
        Entry.objects.filter(character=character)[1:].exists()
        or any(model.objects.filter(character=character).exists() for model in (Place, SavedRoll, Wound))
        or scenes_using(character.campaign, character).exists()
    )


@receiver(discarding)
def purge_history(campaign: Campaign, **_: Any) -> None:
    purge_in_batches(campaign, campaign.scenes.order_by())
    purge_in_batches(campaign, campaign.entries.order_by("-number"))
    for rows in (campaign.calls, campaign.challenges, campaign.rounds):
        purge_in_batches(campaign, rows.order_by())
    # Each picture is as large as a batch of other rows.
    for picture_id in list(campaign.pictures.values_list("pk", flat=True)):
        purge_in_batches(campaign, campaign.pictures.filter(pk=picture_id))


Updates.render_boards = render_boards
