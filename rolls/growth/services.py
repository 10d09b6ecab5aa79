"""Granting skill levels and attribute points, spending them, and taking either back."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from campaigns.access import party_of
from campaigns.models import Attribute, Character, Skill
from campaigns.support.limits import LEVEL_RANGE, MAX_GRANTED, SCORE_RANGE
from campaigns.support.news import report_change
from campaigns.support.writing import writing
from rolls.log.entries import append, post_news
from rolls.log.readdressing import withdraw
from rolls.log.visibility import visible
from rolls.models import ROLL_KINDS, Audience, Entry, Kind
from rolls.play.taps import Tap, once
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove
from rolls.wording import counted, listed

from .state import Gain, GrowthRecord, can_raise_skill, gains_of

# How many characters, skills or attributes a card's title names before it counts the rest.
_MOST_NAMED = 3


@once
def grant(tap: Tap, *, characters: Sequence[Character], levels: int, points: int, every_skill: bool) -> None:
    """Give each character levels and points to spend. `every_skill` raises their trained skills at once."""
    visit, gains = tap.visit, {}
    for character in characters:
        trained = visit.trained_skills(character) if every_skill else []
        raised = tuple(skill.pk for skill in trained if can_raise_skill(character, skill.pk))
        gain = gains[character] = Gain(levels + len(raised), points, levels, points, raised)
        if (
            max(character.levels_granted + gain.levels_granted, character.points_granted + points)
            > MAX_GRANTED
        ):
            raise IllegalMove(f"{character.name} can be granted no more than {MAX_GRANTED} in all.")
    if all(gain == Gain() for gain in gains.values()):
        raise IllegalMove("Nobody you picked has a trained skill to raise.")
    gifts = ["+1 in every trained skill"] * every_skill
    gifts += [counted(levels, "skill level")] * bool(levels)
    gifts += [counted(points, "attribute point")] * bool(points)
    living = {each for each in party_of(visit.campaign) if not each.is_dead}
    is_everyone = len(living) > 1 and set(characters) == living
    who = "The party" if is_everyone else listed(characters, _MOST_NAMED)
    verb = "gains" if is_everyone or len(characters) == 1 else "each gain"
    what = f"{verb} {listed(gifts)}"
    post_news(visit.member, Kind.GROWTH, what, who=who, move=_apply_all(visit, gains), **tap.receipt)


@once
def spend(
    tap: Tap, *, character: Character, skills: Sequence[Skill], attributes: Sequence[Attribute]
) -> None:
    """Raise each of these by 1. Locked sheets allow it."""
    if len(skills) > character.levels_unspent or len(attributes) > character.points_unspent:
        raise IllegalMove(f"{character.name} has not that much left to spend.")
    gain = Gain(
        levels_unspent=-len(skills),
        points_unspent=-len(attributes),
        skills=tuple(each.pk for each in skills),
        attributes=tuple(each.pk for each in attributes),
    )
    before = [(each.name, character.scores.get(each.pk, 0)) for each in attributes]
    before += [(each.name, character.levels.get(each.pk, 0)) for each in skills]
    what = f"improves {listed((name for name, _ in before), _MOST_NAMED)}"
    text = "\n".join(f"{name} {number} → {number + 1}" for name, number in before)
    move = _apply_all(tap.visit, {character: gain})
    append(tap.entry(character, Audience.PRIVATE, kind=Kind.GROWTH, what=what, text=text, move=move))


def take_back(*, visit: Visit, entry: Entry) -> None:
    """Undo a grant or a spending. Where a grant has been spent, the latest spendings are undone first."""
    with writing(visit.campaign):
        if entry.voided:
            return
        if not visit.member.is_gm and _has_rolled_since(visit, entry):
            raise IllegalMove(f"{entry.who} has rolled since then. Ask the GM to take it back.")
        gains = gains_of(entry)
        for character in visit.campaign.characters.filter(pk__in=gains):
            _refund(visit, character, entry)
            _apply(visit, character, gains[character.pk], -1)
        withdraw(entry)
        report_change(visit.member)


def _has_rolled_since(visit: Visit, entry: Entry) -> bool:
    """Tell whether the character has made a roll that the player knows of, and so may have used the raise."""
    later = visible(visit.viewer).filter(character=entry.character_id, number__gt=entry.number)
    return later.filter(kind__in=ROLL_KINDS, voided=False).exists()


def _refund(visit: Visit, character: Character, grant: Entry) -> None:
    """Undo the character's latest spendings until all of a grant is unspent again.

    A spending from before the grant is undone only if the other grants don't cover it. That happens when its
    own grant has been taken back while this one could pay for it.
    """
    granted = gains_of(grant)[character.pk]
    # News has no outcome. Saying so lets the query use the index `entry_by_kind`.
    others = visit.campaign.entries.filter(kind=Kind.GROWTH, outcome="", voided=False).exclude(pk=grant.pk)
    gains = {each: gain for each in others.order_by("-number") if (gain := gains_of(each).get(character.pk))}
    for entry, gain in list(gains.items()):
        if any(
            getattr(gain, field) < 0
            and getattr(character, field) < getattr(granted, field)
            and (entry.number > grant.number or sum(getattr(each, field) for each in gains.values()) < 0)
            for field in ("levels_unspent", "points_unspent")
        ):
            _apply(visit, character, gains.pop(entry), -1)
            withdraw(entry)


def _apply_all(visit: Visit, gains: Mapping[Character, Gain]) -> object:
    """Change the sheets, and return the record of that for the entry."""
    for character, gain in gains.items():
        _apply(visit, character, gain, 1)
    report_change(visit.member)
    return msgspec.to_builtins(GrowthRecord({character.pk: gain for character, gain in gains.items()}))


def _apply(visit: Visit, character: Character, gain: Gain, sign: int) -> None:
    """Add a gain to the sheet, or with a `sign` of -1 take it off, as far as the sheet still has it."""
    for field in Character.GRANT_FIELDS:
        number = getattr(character, field) + sign * getattr(gain, field)
        setattr(character, field, _within(number, (0, MAX_GRANTED)))
    _step(character.levels, visit.catalog.skills.keys() & gain.skills, sign, LEVEL_RANGE)
    _step(character.scores, visit.catalog.attributes.keys() & gain.attributes, sign, SCORE_RANGE)
    character.offsets = {key: each for key, each in character.offsets.items() if key in character.levels}
    character.save(update_fields=[*Character.GRANT_FIELDS, "levels", "scores", "offsets"])


def _step(numbers: dict[str, int], ids: Iterable[str], step: int, limits: tuple[int, int]) -> None:
    for key in ids:
        if number := _within(numbers.pop(key, 0) + step, limits):
            numbers[key] = number


def _within(number: int, limits: tuple[int, int]) -> int:
    return min(max(number, limits[0]), limits[1])
