"""The moves of a challenge. Each takes a `state` that was read with the campaign locked, as in a POST."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import Character, Skill
from rolls.checks.services import make_check
from rolls.log.entries import append, strike_out
from rolls.log.live import nudge, topics
from rolls.models import Audience, Challenge, Entry, Kind
from rolls.play.taps import Tap, log_change, once
from rolls.play.terms import Choices
from rolls.play.visit import Visit
from rolls.rules.challenges import Ending, Move
from rolls.rules.dice import RandomDice, pick
from rolls.rules.modifiers import add_options, read_modifier, require_fit_for_check
from rolls.rules.ruleset import difficulty_name
from rolls.rules.values import IllegalMove
from rolls.wording import counted, listed, named_target

from .last_chance import last_attempt, show_losing_text
from .settling import redraw, settle
from .state import MAX_SKILLS, ChallengeState, challenge_state

GM = "The GM"
# The limit on each modifier that the GM gives to the next attempt.
MAX_AID = 20


@once
def attempt(
    tap: Tap, *, state: ChallengeState, skill_id: str, character: Character, choices: Choices
) -> None:
    challenge = state.challenge
    roll = make_check(tap, character, state.attempt_terms(tap.visit, character, skill_id), choices)
    # It is now too late for a hero point on the previous attempt.
    nudge(challenge.campaign_id, topics.old_offers(challenge.pk))
    changes_odds = challenge.no_repeat or bool(state.aid)
    _follow(tap, state, Move("try", character.pk, skill_id, roll.level or 0), only_standing=not changes_odds)


@once
def help_next(tap: Tap, *, state: ChallengeState, character: Character) -> None:
    state.require_helper(character)
    thresholds = tap.visit.ruleset.thresholds
    threshold = pick(thresholds, RandomDice()) if thresholds else None
    _make(tap, state, "helps with the next attempt", character, act="help", threshold=threshold)


@once
def pass_turn(tap: Tap, *, state: ChallengeState, character: Character) -> None:
    _make(tap, state, "passes", character, act="pass")


@once
def propose(tap: Tap, *, state: ChallengeState, character: Character, skill: Skill, words: str) -> None:
    _make(tap, state, f"proposes {skill.name}", character, skill, words, act="propose")


@once
def allow(tap: Tap, *, state: ChallengeState, skill: Skill, target: int, options: dict[str, Any]) -> None:
    _require_proposal(tap, state, skill)
    if len(state.approaches(tap.visit)) >= MAX_SKILLS:
        raise IllegalMove(f"A challenge allows at most {MAX_SKILLS} skills.")
    name = difficulty_name(tap.visit.ruleset.difficulties, target, options)
    against = "" if state.challenge.hidden_target else f" against {named_target(name, target)}"
    what = f"allows {skill.name}{against}"
    _make(tap, state, what, None, skill, act="allow", target=target, options=options)


@once
def decline(tap: Tap, *, state: ChallengeState, skill: Skill) -> None:
    _require_proposal(tap, state, skill)
    _make(tap, state, f"declines {skill.name}", None, skill, act="decline")


def _require_proposal(tap: Tap, state: ChallengeState, skill: Skill) -> None:
    if skill not in state.proposals(tap.visit):
        raise IllegalMove(f"{skill.name} is no longer waiting for an answer.")


@once
def award(
    tap: Tap,
    *,
    state: ChallengeState,
    progress: int,
    failures: int,
    options: Mapping[str, int | str],
    words: str,
) -> None:
    """Add or take away progress and failures, and give the next attempt the ruleset's `options`."""
    for in_all in map(read_modifier, add_options(state.aid.options, options).values()):
        if abs(in_all.number) > MAX_AID:
            raise IllegalMove(f"The next attempt can have at most {MAX_AID} of each modifier.")
        require_fit_for_check(in_all.extra_dice(""))
    unit = "success level" if state.challenge.mode == Challenge.Mode.LEVELS else "success"
    deeds = [
        f"{'adds' if number > 0 else 'takes away'} {counted(abs(number), noun)}"
        for number, noun in ((progress, unit), (failures, "failure"))
        if number
    ]
    if options:
        modifiers = tap.visit.ruleset.describe(options, with_target=False)
        deeds.append(f"gives the next attempt {listed(modifiers).lower()}")
    what = listed(deeds)
    _make(tap, state, what, words=words, act="award", progress=progress, failures=failures, options=options)


@once
def next_turn(tap: Tap, *, state: ChallengeState, turn: str) -> None:
    """End the turn numbered `turn`. A button that was drawn for an earlier turn is refused."""
    state.require(Move("next"))
    if turn != str(state.standing.turn) or not state.standing.acted:
        raise IllegalMove("A new turn has already begun.")
    _make(tap, state, "starts the next turn", act="next")


@once
def end(tap: Tap, *, state: ChallengeState, ending: Ending) -> None:
    """End the challenge by the GM's decision. The entry that announces the ending also stores the move."""
    move = Move("end", ending=ending)
    state.require(move)
    settle(tap.visit, state.after(move), move={"act": "end", "ending": ending}, **tap.receipt)


def accept_loss(*, attempt: Entry) -> None:
    """Decline a hero point on the attempt that lost a challenge, so that the losing text is shown."""
    if attempt.challenge and attempt == last_attempt(attempt.challenge):
        show_losing_text(challenge_state(attempt.challenge.pk))


def void_move(*, visit: Visit, entry: Entry) -> None:
    """Void a move that is not a roll. An attempt that has already gained from the move keeps the gain."""
    if entry.voided or not entry.challenge_id:
        return
    tap = Tap(visit, None)
    later = Entry.objects.filter(challenge=entry.challenge_id, voided=False, number__gt=entry.number)
    if not tap.visit.member.is_gm and later.exists():
        raise IllegalMove("Too late: there has been another move since. Ask the GM to void it.")
    strike_out(entry)
    state = challenge_state(entry.challenge_id)
    if entry.kind == Kind.MOVE:
        who, deed = (GM, "voided") if tap.visit.member.is_gm else (entry.who, "took back")
        log_change(tap, entry, kind=Kind.FIX, who=who, what=f"{deed} “{entry.who} {entry.what}”")
    elif state.standing.state == state.challenge.state:
        raise IllegalMove(f"Its rolls have also {state.standing.state} it. Void one of those first.")
    fields = {} if entry.kind == Kind.MOVE else {"redraws": entry}
    if not settle(tap.visit, state, **fields):
        redraw(state.challenge)


def _make(
    tap: Tap,
    state: ChallengeState,
    what: str,
    character: Character | None = None,
    skill: Skill | None = None,
    words: str = "",
    **stored: Any,
) -> None:
    """Log a character's move, or the GM's. `stored` holds the other fields of its `Move`."""
    move = Move(**stored, who=character.pk if character else None, skill=skill.pk if skill else None)
    state.require(move, character)
    entry = tap.entry(
        character,
        Audience.EVERYONE,
        kind=Kind.MOVE,
        who=character.name if character else GM,
        what=what,
        text=state.challenge.name,
        words=words,
        skill=skill,
        challenge=state.challenge,
        move=stored,
    )
    append(entry)
    _follow(
        tap,
        state,
        move,
        only_standing=move.act in ("pass", "next") or (move.act == "award" and not move.options),
    )


def _follow(tap: Tap, before: ChallengeState, move: Move, *, only_standing: bool) -> None:
    challenge, state = before.challenge, before.after(move)
    if settle(tap.visit, state):
        return
    if only_standing:
        nudge(challenge.campaign_id, topics.progress(challenge.pk))
    else:
        redraw(challenge)
