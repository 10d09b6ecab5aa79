from dataclasses import replace

from django import forms
from django.http import QueryDict

from campaigns.access import cast_of
from campaigns.models import Character
from campaigns.support.pasted import published
from rolls.play.conditions import describe_terms
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import ModifierField, any_of, drop_down, number, one_of, tick
from rolls.play.visit import Visit
from rolls.rules.conditions import MAX_ROUNDS, MAX_WORDS_LENGTH, ROLL_SORTS, HeldCondition
from rolls.rules.modifiers import read_modifier
from rolls.rules.values import IllegalMove
from rolls.wording import counted

from .state import earlier_conditions

_USUAL_ROUNDS = (1, 2, 3, 10)
_USUAL_MODIFIERS = ("+1d4", "-1d4", "+1d6", "+1", "+2", "-2")


class ConditionForm(TableForm):
    """A condition for one character or several. What is left as usual comes from the picked condition."""

    everyday = ("pick", "words", "characters", "lasts", "usual_modifier", "applies_to", "secret")

    def __init__(self, data: QueryDict | None, visit: Visit, character: Character) -> None:
        super().__init__(data, visit)
        known = visit.ruleset.conditions
        self.offered = earlier_conditions(visit) | {key: HeldCondition(key) for key in known}
        self.cast = _characters_at_hand(visit, character)
        picks = [
            (value, ": ".join(filter(None, [each.label(known), describe_terms(each)])))
            for value, each in self.offered.items()
        ]
        self.fields |= {
            "pick": drop_down("Condition", [("", "Pick one"), *picks]),
            "words": forms.CharField(label="Or any words", max_length=MAX_WORDS_LENGTH, required=False),
            "characters": any_of(
                "Who has it", [(pk, each.name) for pk, each in self.cast.items()], initial=[character.pk]
            ),
            "lasts": one_of(
                "How long it lasts",
                [("", "As usual"), *((each, counted(each, "round")) for each in _USUAL_ROUNDS)],
                help_text="A condition with no duration of its own lasts until you clear it.",
            ),
            "usual_modifier": one_of(
                "Modifier",
                [("", "As usual"), *((each, str(read_modifier(each))) for each in _USUAL_MODIFIERS)],
            ),
            "applies_to": any_of(
                "A new modifier applies to",
                [(sort, name.capitalize()) for sort, name in ROLL_SORTS.items()],
                initial=["attacks", "saves"],
            ),
            "rounds": number("Any number of rounds", 1, MAX_ROUNDS, None),
            "modifier": ModifierField("Any modifier", require_fit=lambda extra_dice: None),
            "secret": tick("Keep it secret", "Only you see a secret condition, and it changes no roll."),
        }
        self.fields["modifier"].initial = None
        self.fields["rounds"].widget.attrs["data-replaces"] = "lasts"
        self.fields["modifier"].widget.attrs["data-replaces"] = "usual_modifier"

    @property
    def characters(self) -> list[Character]:
        return [each for pk, each in self.cast.items() if pk in self.cleaned_data["characters"]]

    @property
    def condition(self) -> HeldCondition:
        words = self.value("words")
        condition = self._named(words) if words else self.offered[self.value("pick")]
        if rounds := self.value("rounds") or self.value("lasts"):
            condition = replace(condition, rounds=int(rounds))
        if modifier := read_modifier(self.value("modifier") or self.value("usual_modifier") or 0):
            applies_to = tuple(sort for sort in ROLL_SORTS if sort in self.cleaned_data["applies_to"])
            condition = replace(condition, modifier=modifier.stored, applies_to=applies_to)
        return replace(condition, secret=condition.secret or self.value("secret"))

    def _named(self, words: str) -> HeldCondition:
        """Words that name one of the ruleset's conditions mean that condition."""
        for key, known in self.visit.ruleset.conditions.items():
            if words.casefold() in (key, known.label.casefold()):
                return HeldCondition(key)
        return HeldCondition(words=words)

    def clean_words(self) -> str:
        return " ".join(published(self.cleaned_data["words"]).split())

    def clean(self) -> None:
        if self.errors:
            return
        if not self.cleaned_data["characters"]:
            self.add_error("characters", "Pick at least one character.")
        if not (self.value("words") or self.value("pick")):
            self.add_error("words", "Pick a condition, or type its name.")
            return
        condition = self.condition
        if condition.modifier and not condition.applies_to:
            self.add_error("applies_to", "Pick the rolls that the modifier applies to.")
        try:
            condition.require_fit()
        except IllegalMove as refusal:
            self.add_error("modifier" if self.value("modifier") else "usual_modifier", str(refusal))


def _characters_at_hand(visit: Visit, character: Character) -> dict[str, Character]:
    """List by id the character, and everyone in the fight or, if none is on, the party."""
    if visit.fight:
        others = [place.character for place in visit.fight.places.values()]
    else:
        others = [each for each in cast_of(visit.campaign.pk) if not each.is_npc]
    return {each.pk: each for each in (character, *others)}
