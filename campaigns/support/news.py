"""Tells open table pages what changed. Call these functions inside `writing`."""

from collections.abc import Sequence

from campaigns.models import Character, Member

from .signals import access_changed, cast_changed, retirement_changed, sheet_changed


def report_change(
    by: Member,
    character: Character | None = None,
    changes: Sequence[str] = (),
    deed: str = "",
    *,
    shows: bool = False,
) -> None:
    """Report a change to a sheet or to the campaign. `signals.sheet_changed` describes the arguments."""
    news = {"character": character, "by": by, "changes": list(changes), "deed": deed, "shows": shows}
    sheet_changed.send(Member, campaign=by.campaign, **news)


def report_roster(by: Member, character: Character, changes: Sequence[str] = (), deed: str = "") -> None:
    """Report that a character came, went or changed. Unless it is an NPC, every member's page is updated."""
    if changes or deed or character.is_npc:
        report_change(by, character, changes, deed, shows=True)
    if not character.is_npc:
        report_change(by)


def report_cast(character: Character) -> None:
    cast_changed.send(Member, campaign_id=character.campaign_id, character_id=character.pk)


def report_retirement(by: Member | None, character: Character) -> None:
    """Report that a character was retired or brought back."""
    retirement_changed.send(Member, character=character, by=by)
    report_cast(character)


def report_access(campaign_id: str) -> None:
    access_changed.send(Member, campaign_id=campaign_id)
