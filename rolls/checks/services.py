"""Making a check: of one's own, to answer a call, or as an attempt at a challenge."""

from campaigns.models import Character, Skill, Weapon
from rolls.conditions.turns import follow_marker
from rolls.log.entries import append
from rolls.log.live import nudge, topics
from rolls.log.record import Record
from rolls.models import Audience, Entry, Kind
from rolls.play.conditions import use_up
from rolls.play.strikes import save_strike
from rolls.play.taps import Tap, once, put_record, redraw_after_roll, rolled_by
from rolls.play.terms import Choices, Terms, prepare
from rolls.play.visit import Visit
from rolls.rules.checks import Check
from rolls.wording import counted


@once
def roll_check(tap: Tap, *, character: Character, terms: Terms, choices: Choices) -> None:
    make_check(tap, character, terms, choices)


def make_check(tap: Tap, character: Character, terms: Terms, choices: Choices) -> Entry:
    """Roll and store a check. The caller then settles any call or challenge that the check counts for."""
    visit = tap.visit
    if choices.hero or character.conditions:
        # The roll may spend hero points and conditions, so read them again now that the campaign is locked.
        character.refresh_from_db(fields=["hero_points", "conditions"])
    prepared = prepare(visit, character, terms, choices)
    check, plan = prepared.check, prepared.plan
    remembered = terms.remembered[: plan.throw.count]
    who, what = terms.who or character.name, title_of(check, terms.weapon)
    dice = tap.dice(terms.audience, remembered, title=f"{who}’s {what}")
    result = plan.roll(dice)
    chance = None if remembered else plan.chance()
    record = Record.of(
        result,
        check=check,
        chance="" if chance is None else str(chance),
        remarks=(*rolled_by(tap, character), *_time_taken(terms, choices)),
        same_dice=bool(terms.remembered),
        used_conditions=used_conditions(tap, character, check, terms.audience),
        observing=terms.observing,
        earlier_tries=terms.tries_so_far,
        attacks_a_turn=character.attacks_a_turn if prepared.is_action and _takes_turns(visit) else 0,
    )
    entry = tap.entry(
        character,
        terms.audience,
        kind=Kind.CHECK,
        who=who,
        what=what,
        text=terms.reason,
        words=choices.words,
        skill_id=terms.subject.pk if isinstance(terms.subject, Skill) else None,
        hidden_target=terms.hidden_target and terms.target is not None,
        chance=None if chance is None else float(chance),
        hit=terms.forced_by,
        call=terms.call,
        challenge=terms.challenge,
        round=visit.round.round if prepared.is_action and visit.round else None,
    )
    append(put_record(entry, record, dice))
    if visit.ruleset.damage and not terms.forced_by and visit.is_attack(character, terms.subject):
        _remember_attack(visit, entry, character, terms)
    if spent := result.hero_spent or bool(record.used_conditions):
        character.hero_points -= result.hero_spent
        use_up(character, record.used_conditions)
        character.save(update_fields=["hero_points", "conditions"])
    redraw_after_roll(entry, spent=spent)
    if entry.round_id:
        follow_marker(visit)
    return entry


def _takes_turns(visit: Visit) -> bool:
    return visit.fight is not None and visit.fight.rules.takes_turns


def _remember_attack(visit: Visit, entry: Entry, character: Character, terms: Terms) -> None:
    save_strike(entry, terms.foe, terms.weapon, in_fight=visit.round is not None)
    if entry.audience == Audience.GM:
        nudge(entry.campaign_id, topics.OFFERS, [])
    # A secret attack must not change a player's default skill, weapon and foe, since the player would notice.
    place = visit.fight.places.get(character.pk) if visit.fight else None
    if place and terms.foe and (character.is_npc or entry.audience != Audience.GM):
        place.skill_id, place.weapon, place.foe = entry.skill_id, terms.weapon, terms.foe
        place.save(update_fields=["skill", "weapon", "foe"])
        if not entry.round_id:
            # The round's panel shows the last foe and the damage to come, even if the order stays as it is.
            nudge(entry.campaign_id, topics.ROUND, [entry.seat_id])


def title_of(check: Check, weapon: Weapon | None = None) -> str:
    """Name a check for its card. An attack is named after its weapon, and its arithmetic names the skill."""
    aptitude = check.aptitude
    name = f"{aptitude.name} save" if check.options.get("save") else (weapon or aptitude).name
    return f"{name} with {aptitude.primary.label}" if aptitude.swapped else name


def used_conditions(tap: Tap, character: Character, check: Check, audience: str) -> tuple[str, ...]:
    # A player would notice a condition vanish, so a roll that they can't see uses up none.
    if not check.aptitude.attack or (audience == Audience.GM and not character.is_npc):
        return ()
    known, ignored = tap.visit.ruleset.conditions, check.options.get("ignored", ())
    return tuple(key for key in check.conditions if known[key].ends_with_attack and key not in ignored)


def _time_taken(terms: Terms, choices: Choices) -> list[str]:
    """Return the remark on how long the tries at an obstacle took, if they take time."""
    if not terms.try_takes:
        return []
    length, unit = terms.try_takes
    now = counted(choices.tries * length, unit)
    in_all = f", {(terms.tries_so_far + choices.tries) * length} in all" if terms.tries_so_far else ""
    return [f"Took {now}{in_all}"]
