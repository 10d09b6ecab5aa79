"""What happens to an adventure's NPCs when the campaign's own skill of the same name works differently."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from campaigns.models import Campaign, Character, Skill
from campaigns.support.limits import LEVEL_RANGE
from rolls.rules import RULESETS
from rolls.rules.checks import Aptitude
from rolls.rules.values import Modifier
from rolls.wording import listed, signed

_MOST_NAMED = 8


@dataclass(frozen=True)
class SkillPair:
    """A skill of the adventure, and the campaign's skill that takes its place."""

    campaign: Campaign
    theirs: Skill
    ours: Skill
    # For each attribute of the file that the campaign has or gains, its id in the campaign.
    our_ids: Mapping[str, str]
    # The names of the file's attributes and of the campaign's, by id.
    their_names: Mapping[str, str]
    our_names: Mapping[str, str]

    @property
    def attributes_differ(self) -> bool:
        return [self.our_ids.get(pk) for pk in _attribute_ids(self.theirs)] != _attribute_ids(self.ours)

    def differences(self) -> Iterator[str]:
        """Yield a sentence for each difference in how the two skills are rolled."""
        theirs, ours = _traits(self.theirs), _traits(self.ours)
        pairs = [pair for pair in zip(theirs, ours, strict=True) if pair[0] != pair[1]]
        if self.attributes_differ:
            pairs.insert(0, (_basis(self.theirs, self.their_names), _basis(self.ours, self.our_names)))
        return (f"The adventure's {self.theirs} {one}, and yours {other}." for one, other in pairs)

    def keep_totals(self, npcs: Sequence[Character], rollers: Container[str]) -> list[str]:
        """Give each of the file's NPCs the level that keeps its total, and return sentences on what changes.

        Level 0 means untrained, so no NPC is moved to or from it. An untrained NPC is mentioned only if it is
        among `rollers`, the ids of the NPCs who roll this skill in the adventure.
        """
        changed, kept = [], []
        for npc in npcs if self.attributes_differ else ():
            level = npc.levels.get(self.theirs.pk, 0)
            if not level and npc.pk not in rollers:
                continue
            our_scores = {self.our_ids[pk]: score for pk, score in npc.scores.items() if score}
            offset = npc.offsets.get(self.theirs.pk, 0)
            written = self._total(self.theirs, level, npc.scores, offset)
            lost = written - self._total(self.ours, level, our_scores, offset)
            new_level = min(max(level + lost, 1), LEVEL_RANGE[1]) if level else 0
            npc.levels[self.theirs.pk] = new_level
            total = self._total(self.ours, new_level, our_scores, offset)
            if total != written:
                changed.append(f"{npc}'s {self.ours} goes from {signed(written)} to {signed(total)}")
            elif lost:
                kept.append(
                    f"{npc} keeps {signed(total)} in {self.ours}, with level {new_level} in place of {level}"
                )
        # Every changed total is named, however many there are.
        return [*(f"{each}." for each in changed), *_first_few(kept)]

    def _total(self, skill: Skill, level: int, scores: Mapping[str, int], offset: int) -> int:
        primary, *secondary = (Modifier("", scores.get(pk, 0)) for pk in _attribute_ids(skill))
        aptitude = Aptitude(skill.name, level, primary, next(iter(secondary), None), offset=offset)
        return RULESETS[self.campaign.ruleset].total(aptitude, self.campaign.house_rules)


def _attribute_ids(skill: Skill) -> list[str]:
    return [pk for pk in (skill.primary_id, skill.secondary_id) if pk]


def _basis(skill: Skill, names: Mapping[str, str]) -> str:
    return f"is on {listed(names[pk] for pk in _attribute_ids(skill))}"


def _traits(skill: Skill) -> tuple[str, str]:
    return (
        "needs training" if skill.needs_training else "needs no training",
        "is an attack" if skill.is_attack else "is no attack",
    )


def _first_few(kept: list[str]) -> list[str]:
    sentences = [f"{each}." for each in kept]
    if len(kept) > _MOST_NAMED + 1:
        sentences[_MOST_NAMED:] = [f"{len(kept) - _MOST_NAMED} more NPCs keep their totals in the same way."]
    return sentences
