"""Making free rolls, and saving them for a character."""

from campaigns.models import Character
from campaigns.support.writing import writing
from rolls.log.entries import append
from rolls.log.live import nudge, topics
from rolls.log.record import Record
from rolls.models import Kind, SavedRoll
from rolls.models.saved_rolls import MAX_SAVED_ROLLS
from rolls.play.taps import Tap, once, put_record, redraw_after_roll
from rolls.play.visit import Visit
from rolls.rules import notation
from rolls.rules.values import IllegalMove

CUT_SHORT = f"Stopped at {notation.MAX_DICE} dice"


@once
def roll_freely(tap: Tap, *, character: Character | None, formula: str, reason: str, audience: str) -> None:
    dice = tap.dice(audience, title=f"{formula} {reason}".strip(), in_stages=True)
    rolled = notation.roll(notation.read(formula), dice)
    record = Record.of(rolled.result, free=rolled.free, remarks=(CUT_SHORT,) * rolled.cut_short)
    entry = tap.entry(character, audience, kind=Kind.FREE, what=formula, text=reason)
    redraw_after_roll(append(put_record(entry, record, dice)))


def save_roll(*, visit: Visit, character: Character, formula: str, label: str) -> None:
    """Save a roll for the character. Saving the same roll again changes nothing."""
    with writing(visit.campaign):
        saved = list(SavedRoll.objects.filter(character=character).values_list("formula", "label"))
        if (formula, label) in saved:
            return
        if len(saved) >= MAX_SAVED_ROLLS:
            raise IllegalMove(f"A character keeps at most {MAX_SAVED_ROLLS} rolls. Forget one first.")
        SavedRoll.objects.create(character=character, formula=formula, label=label)
        _redraw_offers(character)


def forget_roll(*, visit: Visit, character: Character, roll_id: str) -> str:
    """Delete a saved roll. Return it as it would be typed, or an empty string if it was already deleted."""
    with writing(visit.campaign):
        for saved in SavedRoll.objects.filter(character=character):
            if saved.pk == roll_id:
                saved.delete()
                _redraw_offers(character)
                return str(saved)
    return ""


def _redraw_offers(character: Character) -> None:
    """Redraw the offers of damage, which list the character's saved rolls as extras."""
    nudge(character.campaign_id, topics.OFFERS, [character.player_id] if character.player_id else [])
