"""Loads the moves, skills and characters of several challenges, each when it is first needed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.db.models.functions import Coalesce

from campaigns.access import cast_of
from campaigns.models import Character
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
        """The moves that are not voided, oldest first."""
        moves = defaultdict(list)
        entries = Entry.objects.filter(challenge__in=self.ids, voided=False).order_by("number")
        if self.through is not None:
            entries = entries.filter(number__lte=self.through)
        columns = ("challenge", "kind", "character", "skill", "level", "move")
        zones = {each.pk: zone_of(each) for each in self.challenges if each.is_daily}
        # Times are slow to read, and only a turn a day needs them.
        times = [Coalesce("clock", "created")] if zones else []
        for challenge_id, kind, who, skill, level, stored, *made in entries.values_list(*columns, *times):
            day = made[0].astimezone(zones[challenge_id]).date() if challenge_id in zones else None
            if stored:
                moves[challenge_id].append(Move(**stored, who=who, skill=skill, day=day))
            elif kind in (Kind.CHECK, STRENGTH):
                moves[challenge_id].append(
                    Move("try", who if kind == Kind.CHECK else None, skill or kind, level or 0, day=day)
                )
        return moves

    @cached_property
    def approaches(self) -> dict[str, list[Approach]]:
        approaches = defaultdict(list)
        for approach in Approach.objects.filter(challenge__in=self.ids).order_by():
            approaches[approach.challenge_id].append(approach)
        return approaches

    @cached_property
    def parties(self) -> dict[str, list[Character]]:
        """The characters who take part and are not retired."""
        through = Challenge.characters.through.objects.filter(challenge__in=self.ids)
        listed = set(through.values_list("challenge", "character"))
        cast = cast_of(self.challenges[0].campaign_id)
        return {
            challenge.pk: [
                each
                for each in cast
                if (challenge.whole_party and not each.is_npc) or (challenge.pk, each.pk) in listed
            ]
            for challenge in self.challenges
        }
