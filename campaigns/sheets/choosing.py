"""Offers the ready characters to a player who joins, or to a GM who fills the party."""

from dataclasses import dataclass

from campaigns.models import Campaign, Character, Member
from campaigns.starters.ready import ReadySheet
from campaigns.support.names import match
from campaigns.support.news import report_change
from campaigns.support.refusal import Refusal
from campaigns.support.signals import asking_if_used
from campaigns.support.writing import writing

from .ready import is_as_written, make_from, ready_sheets
from .services import give_back_character, may_give_back, remove_character

_SKILLS_ON_A_CARD = 3


@dataclass(frozen=True)
class Offer:
    """A ready character, and what the party has made of it so far."""

    sheet: ReadySheet
    # The party members made from the sheet that have a player.
    played: list[Character]
    # One that has no player. It is picked instead, so that swapping never fills the party with copies.
    free: Character | None
    is_name_taken: bool

    @property
    def best_skills(self) -> list[str]:
        return list(self.sheet.levels)[:_SKILLS_ON_A_CARD]

    @property
    def weapons(self) -> list[str]:
        return [weapon.name for weapon in self.sheet.weapons]


def offers(campaign: Campaign) -> list[Offer]:
    """List the ready characters, with those that somebody already plays last."""
    everyone = campaign.characters.filter(is_npc=False).select_related("player")
    party = list(everyone.only("campaign", "name", "made_from", "retired", "mark", "player__name"))

    def offer(sheet: ReadySheet) -> Offer:
        made = [each for each in party if each.made_from == sheet.name and not (each.retired or each.is_dead)]
        return Offer(
            sheet,
            played=[each for each in made if each.player],
            free=next((each for each in made if not each.player), None),
            is_name_taken=bool(match(sheet.name, (each.name for each in party))),
        )

    return sorted(map(offer, ready_sheets(campaign, npcs=False)), key=lambda each: bool(each.played))


def take_ready(*, by: Member, pk: str, ready: str, name: str, known_players: int) -> None:
    """Make a party member from the ready character called `ready`. A GM's is left free to pick.

    `known_players` is how many were playing that character when it was offered. If more do now, the member
    is told first.
    """
    with writing(by.campaign):
        if made := by.campaign.characters.filter(pk=pk).first():
            if (made.made_from, made.name) != (ready, name or ready):
                raise Refusal(f"Your first try went through: {made.name} is in the party.")
            return
        offer = next((each for each in offers(by.campaign) if each.sheet.name == ready), None)
        if offer is None:
            raise Refusal("That character no longer fits this campaign’s skills.")
        if offer.free:
            raise Refusal(f"{offer.free.name} is already in the party, free to pick.")
        if len(offer.played) > known_players:
            reason = f"{ready} has just been taken. Pick another, or play a second one under a new name."
            raise Refusal(reason, "name")
        made = make_from(by, offer.sheet, pk=pk, name=name)
        if by.is_gm:
            # With this entry in the log, the character counts as used once a player has picked it.
            report_change(by, made, deed="added")


def give_back(*, by: Member, character: Character) -> None:
    """Give a character back, for anyone to pick.

    A ready character that the player took and never changed or used is deleted, since its card offers the
    same again.
    """
    with writing(by.campaign):
        current = by.characters.filter(pk=character.pk).first()
        if current is None:
            raise Refusal(f"{character.name} is no longer yours.")
        if may_give_back(by, current) and is_as_written(current) and not _is_used(current):
            remove_character(by, current)
        else:
            give_back_character(by=by, character=current)


def _is_used(character: Character) -> bool:
    return any(answer for _, answer in asking_if_used.send(Character, character=character))
