from dataclasses import dataclass

from django.http import QueryDict

from campaigns.models import Character
from rolls.log.listing import recipients_of
from rolls.models import Entry
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import any_of, drop_down, one_of
from rolls.play.visit import Visit
from rolls.rules.health import Share

from .panel import SHARES
from .state import known_to_have_it, other_npcs, usual_sort, within_reach

_SORTS = [("damage", "Damage"), ("healing", "Healing"), ("temporary", "Temporary health")]
_GONE = "Someone whom you picked has left, died or already had this roll. Check the choice, and send again."


@dataclass(frozen=True)
class Candidate:
    """A character's row in the form."""

    character: Character
    is_picked: bool
    share: Share


class ApplyForm(TableForm):
    """Picks what a roll lands as, on whom, and with what share for each."""

    everyday = ("sort",)
    shares = SHARES

    def __init__(self, data: QueryDict | None, visit: Visit, roll: Entry) -> None:
        super().__init__(data, visit)
        self.entry, had_it = roll, known_to_have_it(visit, roll)
        self._near, self._others = (
            {each.pk: each for each in characters if each.pk not in had_it and not each.is_dead}
            for characters in (within_reach(visit), other_npcs(visit))
        )
        self.fields["sort"] = one_of("Apply it as", _SORTS, usual_sort(roll))
        self.fields["to"] = any_of("To", _choices(self._near), error_messages={"invalid_choice": _GONE})
        self.fields["other"] = drop_down("Another NPC", [("", "Another NPC…"), *_choices(self._others)])
        # A secret spell has listed its victims, each with the share that their save has earned.
        waiting = recipients_of(roll) if visit.member.is_gm else []
        due = {each.character_id: each.share for each in waiting if not (each.sort or each.by_hand)}
        self.initial["to"] = list(due)
        for pk in (*self._near, "other"):
            self.fields[f"share-{pk}"] = one_of("Share", SHARES, due.get(pk, "all"))
        self.apart = tuple(name for name in self.fields if name != "sort")

    @property
    def candidates(self) -> list[Candidate]:
        picked = self["to"].value() or ()
        return [Candidate(each, pk in picked, self._share(pk)) for pk, each in self._near.items()]

    @property
    def others(self) -> list[Candidate]:
        picked = self["other"].value()
        return [Candidate(each, pk == picked, self._share("other")) for pk, each in self._others.items()]

    def _share(self, name: str) -> Share:
        return self[f"share-{name}"].value() or self.fields[f"share-{name}"].initial

    def picked(self) -> list[tuple[Character, Share]]:
        rows = (*self.candidates, *self.others)
        return [(each.character, each.share) for each in rows if each.is_picked]

    def clean(self) -> None:
        # The template draws these fields without their errors.
        for name in self.apart:
            if name in self.errors:
                self.add_error(None, self.errors[name])
        if not self.errors and not self.picked():
            self.add_error(None, "Pick at least one character.")


def _choices(characters: dict[str, Character]) -> list[tuple[str, str]]:
    return [(pk, each.name) for pk, each in characters.items()]
