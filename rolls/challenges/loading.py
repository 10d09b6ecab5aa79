"""Loads the moves, skills and characters of several challenges, each when it is first needed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.db.models.functions import Coalesce

from campaigns.access import cast_of
from campaigns.models import Character
from campaigns.models.absences import comings_and_goings
from rolls.models import Approach, Challenge, Entry, Kind
from rolls.rules.challenges import Move

from .days import zone_of

# An attempt with no skill uses its entry's kind instead: combined strength, or a check whose skill was
# deleted.
STRENGTH = Kind.STRENGTH.value


class ChallengeLoader:
    """Each property is keyed by challenge id. Moves after the entry numbered `through` are left out."""

    def __init__(self, challenges: Sequence[Challenge], through: int | None = None) -> None:
        self.challenges, self.through = challenges, through
        self.ids = [each.pk for each in challenges]

    @cached_property
    def moves(self) -> dict[str, list[Move]]:
        """The moves that are not voided, and the comings and goings between them, oldest first."""
        moves = defaultdict(list)
        entries = Entry.objects.filter(challenge__in=self.ids, voided=False).order_by("number")
        if self.through is not None:
            entries = entries.filter(number__lte=self.through)
        columns = ("challenge", "kind", "character", "skill", "level", "move")
        zones = {each.pk: zone_of(each) for each in self.challenges if each.is_daily}
        attendance = {each.pk: self._attendance(each) for each in self.challenges}
        # Times are slow to read, and only a turn a day and absences need them.
        times = [Coalesce("clock", "created")] if zones or any(attendance.values()) else []
        for challenge_id, kind, who, skill, level, stored, *made in entries.values_list(*columns, *times):
            day = made[0].astimezone(zones[challenge_id]).date() if challenge_id in zones else None
            to_come = attendance[challenge_id]
            while to_come and to_come[0][0] <= made[0].timestamp():
                moves[challenge_id].append(to_come.pop(0)[1])
            if stored:
                moves[challenge_id].append(Move(**stored, who=who, skill=skill, day=day))
            elif kind in (Kind.CHECK, STRENGTH):
                moves[challenge_id].append(
                    Move("try", who if kind == Kind.CHECK else None, skill or kind, level or 0, day=day)
                )
        if self.through is None:
            for challenge_id, to_come in attendance.items():
                moves[challenge_id] += [move for _, move in to_come]
        return moves

    def _attendance(self, challenge: Challenge) -> list[tuple[float, Move]]:
        """List when characters went away, came back or joined, if the turns wait for everyone."""
        if not challenge.turns or challenge.is_daily:
            return []
        cast, start = self.casts[challenge.pk], challenge.created
        # A newcomer counts as away until they were made, or they would open a finished turn again.
        newcomers = [each for each in cast if each.created > start]
        changes = [(start.timestamp(), each.pk, True) for each in newcomers]
        changes += [(each.created.timestamp(), each.pk, False) for each in newcomers]
        changes = sorted(changes + comings_and_goings(cast, start), key=lambda each: each[0])
        return [(time, Move("away" if away else "back", who)) for time, who, away in changes]

    @cached_property
    def approaches(self) -> dict[str, list[Approach]]:
        approaches = defaultdict(list)
        for approach in Approach.objects.filter(challenge__in=self.ids).order_by():
            approaches[approach.challenge_id].append(approach)
        return approaches

    @cached_property
    def parties(self) -> dict[str, list[Character]]:
        """The characters who may move now. A day's move is made from home, so tonight's marks don't count."""
        return {
            challenge.pk: [
                each
                for each in self.casts[challenge.pk]
                if each.is_in_party
                or (challenge.pk, each.pk) in self._listed
                or (challenge.is_daily and not each.is_in_reserve)
            ]
            for challenge in self.challenges
        }

    @cached_property
    def _listed(self) -> set[tuple[str, str]]:
        through = Challenge.characters.through.objects.filter(challenge__in=self.ids)
        return set(through.values_list("challenge", "character"))

    @cached_property
    def casts(self) -> dict[str, list[Character]]:
        """The characters who take part whenever they are not away. The retired and the fallen don't."""
        cast = [each for each in cast_of(self.challenges[0].campaign_id) if not each.has_fallen]
        return {
            challenge.pk: [
                each
                for each in cast
                if (challenge.whole_party and not each.is_npc) or (challenge.pk, each.pk) in self._listed
            ]
            for challenge in self.challenges
        }
