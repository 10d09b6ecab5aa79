"""The conditions that a viewer can give a character or clear, as tiles that take one tap."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaigns.models import Character
from rolls.play.conditions import ConditionTag, describe_terms, held, keys_in_force, tag_of, tags_of
from rolls.play.visit import Visit
from rolls.rules.conditions import MAX_WORDS_LENGTH, HeldCondition

from .state import earlier_conditions

# A pad has tiles for the ruleset's conditions if there are no more than this. A longer list is a tap further.
MOST_ON_PAD = 10


@dataclass(frozen=True)
class ConditionTile:
    tag: ConditionTag
    is_held: bool
    url: str
    # What the tap sends, as JSON.
    values: str
    detail: str = ""


@dataclass(frozen=True)
class ConditionTiles:
    visit: Visit
    character: Character
    # Whether the tiles have a dialog to themselves, and not just a part of the pad.
    is_whole: bool = False
    max_words_length = MAX_WORDS_LENGTH

    @property
    def tags(self) -> list[ConditionTag]:
        return tags_of(self.character, self.visit.viewer)

    @cached_property
    def tiles(self) -> list[ConditionTile]:
        """A player gets only the conditions that a character can choose."""
        if not self.visit.member.is_gm:
            return list(self._rulesets())
        return [*self._to_clear(), *(self._earlier() if self.is_whole else ()), *self._rulesets()]

    def _rulesets(self) -> Iterator[ConditionTile]:
        known, in_force = self.visit.ruleset.conditions, keys_in_force(self.character)
        has_room = self.is_whole or len(known) <= MOST_ON_PAD
        for key, condition in known.items():
            is_held = key in in_force
            if condition.is_chosen or (self.visit.member.is_gm and (has_room or is_held)):
                url = reverse("condition", args=[self.visit.campaign.pk, self.character.pk, key])
                yield self._tile(HeldCondition(key), is_held, url, {"off": "on"} if is_held else {})

    def _to_clear(self) -> Iterator[ConditionTile]:
        for each in held(self.character):
            if each.words or each.secret:
                values = {"name": each.name} | ({"secret": "on"} if each.secret else {})
                yield self._tile(each, True, self._url("clear_condition"), values, "secret" * each.secret)

    def _earlier(self) -> Iterator[ConditionTile]:
        having = {each.name for each in held(self.character)}
        for pk, each in earlier_conditions(self.visit).items():
            if each.name not in having:
                values = {"pick": pk, "characters": self.character.pk}
                yield self._tile(each, False, self._url("add_condition"), values, describe_terms(each))

    def _url(self, name: str) -> str:
        return reverse(name, args=[self.visit.campaign.pk, self.character.pk])

    def _tile(
        self, condition: HeldCondition, is_held: bool, url: str, values: dict[str, str], detail: str = ""
    ) -> ConditionTile:
        return ConditionTile(tag_of(condition, self.visit.viewer), is_held, url, json.dumps(values), detail)
