"""Making a check: of one's own, to answer a call, or as an attempt at a challenge."""

from dataclasses import replace

from campaigns.models import Character, Skill

from ..log import append
from ..models import Audience, Call, Entry, Kind
from ..odds import odds
from ..record import Record
from ..rules.checks import Check
from ..rules.values import Refused
from ..state.calls import call_state
from ..state.challenges import challenge_state
from ..terms import Choices, Terms, prepare
from ..wording import counted
from .rolling import Tap, once, put_record, redraw_boards, rolled_by
from .settling import settle

SAME_DICE = "Same dice as before"


@once
def roll_check(tap: Tap, *, character: Character, terms: Terms, choices: Choices) -> None:
    _make(tap, character, terms, choices)


@once
def answer_call(tap: Tap, *, call_id: str, character: Character, choices: Choices) -> None:
    _make(tap, character, call_state(call_id).terms(tap.scene, character), choices)


@once
def attempt_challenge(
    tap: Tap, *, challenge_id: str, skill_id: str, character: Character, choices: Choices
) -> None:
    _make(tap, character, challenge_state(challenge_id).terms(tap.scene, character, skill_id), choices)


@once
def answer_for_many(tap: Tap, *, call_id: str, npcs_only: bool) -> None:
    """The GM rolls for everyone who has not, with the server's dice."""
    if not roll_for_the_rest(tap, call_id, npcs_only=npcs_only):
        raise Refused("There is nobody left to roll for.")


def roll_for_the_rest(tap: Tap, call_id: str, *, npcs_only: bool = False) -> int:
    """Returns how many rolled. Call inside `writing`."""
    state, tap, made = call_state(call_id), replace(tap, faces=None), 0
    if state.call.mode in (Call.Mode.OBSTACLE, Call.Mode.STRENGTH):
        raise Refused("Roll this for one character at a time.")
    for character in state.waiting:
        terms = state.terms(tap.scene, character)
        if (character.is_npc or not npcs_only) and not odds(tap.scene, character, terms).refusal:
            _make(tap, character, terms, Choices())
            tap, made = replace(tap, key=None), made + 1
    return made


def _make(tap: Tap, character: Character, terms: Terms, choices: Choices) -> Entry:
    scene = tap.scene
    if choices.hero or character.conditions:
        # The roll may spend these, so read them again now that the campaign is held.
        character.refresh_from_db(fields=["hero_points", "conditions"])
    prepared = prepare(scene, character, terms, choices)
    check, plan = prepared.check, prepared.plan
    remembered = terms.remembered[: plan.throw.count]
    dice = tap.dice(terms.audience, remembered)
    result = plan.roll(dice)
    chance = None if remembered else plan.chance()
    record = Record.of(
        result,
        check=check,
        chance="" if chance is None else str(chance),
        remarks=(*rolled_by(tap, character), *_obstacle_remarks(terms, choices)),
        used_conditions=used_conditions(tap, character, check, terms.audience),
        observing=terms.observing,
        earlier_tries=terms.tries_so_far,
    )
    entry = tap.entry(
        character,
        terms.audience,
        kind=Kind.CHECK,
        what=title_of(check),
        text=terms.reason,
        skill_id=terms.subject.pk if isinstance(terms.subject, Skill) else None,
        hidden_target=terms.hidden_target and terms.target is not None,
        chance=None if chance is None else float(chance),
        call=terms.call,
        challenge=terms.challenge,
        round=scene.round.round if prepared.is_action and scene.round else None,
    )
    append(put_record(entry, record, dice))
    if spent := result.hero_spent or bool(record.used_conditions):
        character.hero_points -= result.hero_spent
        character.conditions = [key for key in character.conditions if key not in record.used_conditions]
        character.save(update_fields=["hero_points", "conditions"])
    settle(scene, entry)
    # The roller's own page redraws when the server answers; others need telling only if they are affected.
    if spent or terms.call or terms.challenge or entry.round_id or character.player_id != scene.member.pk:
        redraw_boards(entry)
    return entry


def title_of(check: Check) -> str:
    return f"{check.aptitude.name} save" if check.options.get("save") else check.aptitude.name


def used_conditions(tap: Tap, character: Character, check: Check, audience: str) -> tuple[str, ...]:
    # A player would notice a condition vanish, so a roll that they can't see uses up none.
    if not check.aptitude.attack or (audience == Audience.GM and not character.is_npc):
        return ()
    known, ignored = tap.scene.ruleset.conditions, check.options.get("ignored", ())
    return tuple(key for key in check.conditions if known[key].ends_with_attack and key not in ignored)


def _obstacle_remarks(terms: Terms, choices: Choices) -> list[str]:
    remarks = [SAME_DICE] if terms.remembered else []
    if terms.call and (length := terms.call.try_length):
        now = counted(choices.tries * length, terms.call.try_unit)
        in_all = f", {(terms.tries_so_far + choices.tries) * length} in all" if terms.tries_so_far else ""
        remarks.append(f"Took {now}{in_all}")
    return remarks
