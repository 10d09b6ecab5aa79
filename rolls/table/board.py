"""The board: what is pending at the table, as one member sees it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest

from campaigns.models import Character, Member
from campaigns.support.sharing import Origin
from rolls.calls.board import recent_calls
from rolls.calls.panel import CallPanel
from rolls.challenges.panel import ChallengePanel, challenge_panels
from rolls.counters.state import plan_rest
from rolls.fights.panel import FightPanel
from rolls.party.panel import Pad
from rolls.play import in_view
from rolls.play.scene import Preparing, current_scene, unlisted_npcs
from rolls.play.visit import Visit
from rolls.prep.panel import ScenePanel

from .pending import Pending


@dataclass(frozen=True, slots=True)
class BoardOptions:
    """The character that a page has picked, and the address at which the page reaches the server."""

    playing_id: str | None
    origin: Origin
    # What a page away from the table follows in place of the board: "asks" or "members". Empty at the table.
    away: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> "BoardOptions":
        return cls(request.GET.get("as", "")[:16], Origin.of(request), request.GET.get("away", "")[:16])


class Board:
    most_in_cast = in_view.CAST

    def __init__(self, visit: Visit, options: BoardOptions, pending: Pending) -> None:
        self.visit = visit
        self.options = options
        self.pending = pending

    @cached_property
    def characters(self) -> list[Character]:
        return self.pending.characters_of(self.visit.member)

    @cached_property
    def mine(self) -> list[Character]:
        """The characters that the viewer can play. A player's current character comes first."""
        if self.visit.member.is_gm or not (pad := self.pad):
            return self.characters
        return sorted(self.characters, key=lambda each: each != pad.character)

    def challenges(self, challenge_id: str) -> list[ChallengePanel]:
        """List the panel of the unfinished challenge with this id, or of all of them for an empty id."""
        unfinished = self.pending.challenges(challenge_id)
        playable = self.mine if unfinished and not self.visit.member.is_gm else []
        return challenge_panels(self.visit, unfinished, playable)

    @property
    def most_rows(self) -> int:
        return in_view.most_rows(self.visit.member)

    @property
    def is_crowded(self) -> bool:
        return len(self.mine) > in_view.most_to_pick_from(self.visit.member)

    @cached_property
    def pad(self) -> Pad | None:
        """The skill buttons of the character that a player has picked, or else of their oldest living one."""
        picked = self.options.playing_id
        playing = sorted(self.characters, key=lambda each: (each.pk != picked, each.is_dead, each.created))
        return Pad(self.visit, playing[0]) if playing else None

    @property
    def needs_character(self) -> bool:
        return all(each.is_dead for each in self.characters)

    @cached_property
    def fight(self) -> FightPanel | None:
        visit = self.visit
        return (
            FightPanel(visit, visit.round, [] if visit.member.is_gm else self.mine) if visit.round else None
        )

    @cached_property
    def party(self) -> list[Pad]:
        party = [each for each in self.mine if not each.is_npc]
        prefetch_related_objects(party, "player")
        return [Pad(self.visit, each) for each in party]

    @cached_property
    def npcs(self) -> list[Pad]:
        return [Pad(self.visit, each) for each in self.mine if each.is_npc and not each.is_copy]

    @cached_property
    def scene(self) -> ScenePanel | None:
        scene = current_scene(self.visit.campaign)
        return ScenePanel(Preparing(self.visit, scene), scene) if scene else None

    @cached_property
    def npcs_at_hand(self) -> list[tuple[Pad, int]]:
        """The NPCs that the party column shows, each with how many of them the scene has."""
        scene = self.scene.scene if self.scene else None
        spare = set(unlisted_npcs(scene, [pad.character.pk for pad in self.npcs]))
        shown = [pad for pad in self.npcs if pad.character.pk not in spare][: in_view.CAST]
        return [(pad, scene.cast.get(pad.character.pk, 0) if scene else 0) for pad in shown]

    @property
    def may_rest(self) -> bool:
        return plan_rest((each.character for each in self.party), "long").changes_anything

    @property
    def is_gathering(self) -> bool:
        """Whether to show the invite.

        It stays until play begins, since the first player to join is seldom the last.
        """
        return not self._players.filter(campaign__play_sessions__isnull=False).exists()

    @property
    def joined(self) -> list[Member]:
        return list(self._players)

    @property
    def _players(self) -> QuerySet[Member]:
        return self.visit.campaign.members.filter(is_gm=False, removed=False)

    @property
    def recent_calls(self) -> list[CallPanel]:
        return recent_calls(self.visit, self.mine)
