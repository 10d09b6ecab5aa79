"""Picking skills and characters in the GM's forms."""

from collections.abc import Mapping
from functools import cached_property

from campaigns.access import cast_of
from campaigns.models import Character
from rolls.models import Scene

from ..batches import MOST_AT_ONCE
from ..scene import Preparing, left_to_a_search, scene_in_view
from . import fields
from .base import TableForm

PARTY = "all"
COUNT = "count-"
_GONE = "An NPC that you picked has been retired or deleted. Check the counts, and send again."


class CastingForm(TableForm):
    # Whether picking an NPC brings in as many of them as the scene's cast has, or only one.
    takes_counts = False

    @property
    def is_preparing(self) -> bool:
        """Whether it is filled in ahead, to be sent when its scene is played."""
        return isinstance(self.visit, Preparing)

    @cached_property
    def cast(self) -> list[Character]:
        """The party, then the NPCs who are at hand, then the others."""
        return sorted(self._everyone, key=lambda each: each.pk in self.spare)

    @cached_property
    def scene(self) -> Scene | None:
        return scene_in_view(self.visit)

    @property
    def in_scene(self) -> dict[str, int]:
        return self.scene.cast if self.scene else {}

    @cached_property
    def spare(self) -> dict[str, None]:
        """The ids of the NPCs who are left to a search. Whoever is in the fight is at hand."""
        others = left_to_a_search(self.scene, [each.pk for each in self._everyone if each.is_npc])
        fighting = self.visit.round.fighters if others and self.visit.round else {}
        return dict.fromkeys(pk for pk in others if pk not in fighting)

    @cached_property
    def _everyone(self) -> list[Character]:
        return self.visit.cast if isinstance(self.visit, Preparing) else cast_of(self.visit.campaign.pk)

    def skill_choices(self) -> list[tuple[str, str]]:
        return [(skill.pk, skill.name) for skill in self.visit.catalog.active_skills]

    def add_characters(self, name: str, label: str, *, party: bool = True) -> None:
        choices = [(each.pk, self.name_of(each, "NPC")) for each in self.cast]
        self.fields[name] = fields.any_of(
            label,
            [(PARTY, "Whole party"), *choices],
            initial=[PARTY] if party else [],
            # A dialog starts with the party ticked, so nobody ticked is a slip.
            required=not party or "all_fields" in self.data,
            error_messages={"required": "Pick at least one."},
        )
        # For forms/_chips.html.
        self.fields[name].widget.attrs["spare"] = self.spare

    def name_of(self, character: Character, npc_note: str = "") -> str:
        """Name a character, and say how many take part if the scene has several of them."""
        if (count := self.in_scene.get(character.pk, 1)) > 1:
            return f"{character.name} ×{count}" if self.takes_counts else f"{character.name} (one of {count})"
        return f"{character.name} ({npc_note})" if character.is_npc and npc_note else character.name

    def with_counts(self, characters: list[Character]) -> list[Character]:
        """List each NPC once for every one of them who takes part."""
        counts = self.in_scene if self.takes_counts else {}
        return [each for each in characters for _ in range(counts.get(each.pk, 1))]

    def characters(self, name: str) -> list[Character]:
        picked = self.value(name) or [PARTY]
        return [each for each in self.cast if each.pk in picked or (PARTY in picked and not each.is_npc)]

    def picked_by_name(self, name: str) -> list[Character]:
        picked = self.value(name)
        return [each for each in self.cast if each.pk in picked]


class CountingForm(CastingForm):
    """Asks how many there are of each NPC. rolls/play/_counts.html draws that."""

    def add_counts(self, start: Mapping[str, int]) -> None:
        """Make a field only for each count that was sent: a campaign has many more NPCs than any scene."""
        self.npcs = [each for each in self.cast if each.is_npc and not each.is_copy]
        self._shown = self.data if self.is_bound else {COUNT + pk: str(n) for pk, n in start.items()}
        sent = (name for name, value in self.data.items() if value != "0")
        self.apart = tuple(name for name in sent if name.startswith(COUNT))
        for name in self.apart:
            self.fields[name] = fields.number("How many", 0, MOST_AT_ONCE)

    @cached_property
    def rows(self) -> list[tuple[Character, str, str, object]]:
        """Each NPC, with its field's name, value and errors."""
        named = ((each, COUNT + each.pk) for each in self.npcs)
        return [(each, name, self._shown.get(name, "0"), self.errors.get(name)) for each, name in named]

    def counts(self) -> dict[Character, int]:
        return {each: count for each in self.npcs if (count := self.value(COUNT + each.pk))}

    def clean(self) -> None:
        self.cleaned_data |= {name: self.cleaned_data.get(name) or None for name in self.apart}
        if sum(self.cleaned_data[name] or 0 for name in self.apart) > sum(self.counts().values()):
            self.add_error(None, _GONE)
