"""The roll that a fix is about, and whether it can still take a hero point."""

from rolls.calls.kinds import kind_of
from rolls.models import ROLL_KINDS, Challenge, Entry
from rolls.play.latest import hero_die_refusal
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove


def roll_by_id(entry_id: str) -> Entry:
    entry = Entry.objects.select_related("character", "call").get(pk=entry_id)
    if not entry.is_roll:
        raise IllegalMove("That is not a roll.")
    return entry


def late_hero_refusal(visit: Visit, entry: Entry) -> str:
    """Say why the character's latest roll can't take a hero die, or return an empty string."""
    if refusal := hero_die_refusal(visit.ruleset, entry):
        return refusal
    too_late = _call_moved_on(entry) or _challenge_moved_on(entry)
    return f"Too late: {too_late}." if too_late else ""


def _call_moved_on(answer: Entry) -> str:
    return kind_of(answer.call.mode).state.too_late(answer.call, answer) if answer.call else ""


def _challenge_moved_on(attempt: Entry) -> str:
    challenge = attempt.challenge
    if challenge is None:
        return ""
    if challenge.state == Challenge.State.CLOSED:
        return "the challenge was closed"
    later = Entry.objects.filter(challenge=challenge.pk, number__gt=attempt.number, voided=False)
    for kind, move in later.order_by("number").values_list("kind", "move"):
        if kind in ROLL_KINDS:
            return "the challenge has had another attempt"
        if move and move["act"] == "end":
            return "the GM has ended the challenge"
    return (
        "the challenge’s ending has been shown" if challenge.last_chance == Challenge.LastChance.OVER else ""
    )
