"""Fields that several of the table's forms share. All are optional, since a one-tap roll sends none."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from crispy_forms.layout import Div
from django import forms
from django.utils.choices import BaseChoiceIterator
from django.utils.html import format_html

from campaigns.models import Character
from campaigns.support.layout import Chips, Grid, QuickSelect, Stepper
from rolls.models import Audience
from rolls.rules.modifiers import read_modifier, require_fit_for_check, require_fit_for_damage
from rolls.rules.ruleset import Difficulty
from rolls.rules.values import ExtraDice, IllegalMove

from ..rounds import RoundState
from ..visit import Visit

TARGET_RANGE = (-99, 199)
MODIFIER_RANGE = (-99, 99)
REASON_LENGTH = 200
_RequireFit = Callable[[Sequence[ExtraDice]], None]
_GONE = (
    "What you picked has been retired or deleted since this form opened. Check the choice, and send again."
)


class _Pairs(list, BaseChoiceIterator):
    """A list of choices that Django does not normalise, which it would otherwise do twice for every roll."""


class Text(forms.CharField):
    """An optional text area with the maximum length of a model's field."""

    def __init__(self, model: Any, name: str, label: str, rows: int = 2, help_text: str = "") -> None:
        super().__init__(
            label=label,
            max_length=model._meta.get_field(name).max_length,
            required=False,
            initial="",
            help_text=help_text,
            widget=forms.Textarea({"rows": rows}),
        )

    def to_python(self, value: str | None) -> str:
        # A browser counts a line break as one character, and sends it as two.
        return super().to_python(value and value.replace("\r\n", "\n")) or ""


def number(label: str, low: int, high: int, initial: int | None = 0, help_text: str = "") -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=low, max_value=high, initial=initial, required=False, help_text=help_text
    )


class ModifierField(forms.IntegerField):
    """A flat modifier for a check or for damage. Its value is a number, or text if it has dice.

    `read_modifier` reads either value. `require_fit` refuses the dice that the roll does not take.
    """

    def __init__(self, label: str, require_fit: _RequireFit = require_fit_for_check) -> None:
        low, high = MODIFIER_RANGE
        super().__init__(
            label=label,
            min_value=low,
            max_value=high,
            initial=0,
            required=False,
            help_text="Number or dice: +1d4",
        )
        self.require_fit = require_fit
        # A phone's number pad has no "d".
        self.widget.attrs |= {"inputmode": "text", "autocapitalize": "none", "data-takes-dice": True}

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values:
            return None
        try:
            modifier = read_modifier(str(value))
            self.require_fit(modifier.extra_dice(""))
        except IllegalMove as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return modifier.stored

    def run_validators(self, value: Any) -> None:
        super().run_validators(value and read_modifier(value).number)


def flat_modifier(label: str, kind: str) -> forms.Field:
    """Make the field for a flat modifier on a roll of this kind. Initiative takes no extra dice."""
    if kind == "initiative":
        return number(label, *MODIFIER_RANGE)
    return ModifierField(label, require_fit_for_damage if kind == "damage" else require_fit_for_check)


def tick(label: str, help_text: str = "") -> forms.Field:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def one_of(label: str, choices: Iterable[tuple[Any, str]], initial: Any = "", **more: Any) -> forms.Field:
    return _choice(forms.ChoiceField, label, choices, initial=initial, widget=forms.RadioSelect, **more)


def drop_down(label: str, choices: Iterable[tuple[Any, str]]) -> forms.Field:
    return _choice(forms.ChoiceField, label, choices, initial="", widget=QuickSelect)


def any_of(label: str, choices: Iterable[tuple[Any, str]], **more: Any) -> forms.Field:
    return _choice(forms.MultipleChoiceField, label, choices, widget=forms.CheckboxSelectMultiple, **more)


def _choice(
    kind: type[forms.ChoiceField], label: str, choices: Iterable[tuple[Any, str]], **more: Any
) -> forms.Field:
    more.setdefault("required", False)
    more["error_messages"] = {"invalid_choice": _GONE} | more.get("error_messages", {})
    return kind(label=label, choices=_Pairs(choices), **more)


def difficulty(difficulties: Iterable[Difficulty], *, optional: bool) -> forms.Field:
    choices = [(each.target, _chip(each.name, each.target)) for each in difficulties]
    return one_of("Difficulty", [*choices, *[("", "No target")] * optional])


@cache
def _chip(name: str, target: int) -> str:
    return format_html("{}<b>{}</b>", name and format_html("<small>{}</small> ", name), target)


def reason(label: str = "What for") -> forms.Field:
    return forms.CharField(label=label, max_length=REASON_LENGTH, required=False)


def audience(visit: Visit, character: Character | None = None) -> forms.Field:
    """Make the field for who sees a roll.

    The default is everyone, or only the GM for an NPC whom the players don't see in the order.
    """
    member = visit.member
    choices = [(Audience.EVERYONE, "Everyone")]
    if not member.is_gm:
        choices += [(Audience.PRIVATE, "Me and the GM"), (Audience.GM, "The GM only")]
    else:
        played = character is not None and character.player_id not in (None, member.pk)
        choices += [*[(Audience.PRIVATE, "The player and the GM")] * played, (Audience.GM, "The GM only")]
    return one_of(
        "Who sees it",
        choices,
        Audience.GM if character and not visit.is_seen(character) else Audience.EVERYONE,
    )


def foe(state: RoundState, attacker: Character, label: str) -> forms.Field:
    """Make the field that picks a foe. It lists the other side first, and those who are down last."""
    others = [each.character for each in state.fighters.values() if each.character != attacker]
    others.sort(key=lambda each: (each.is_down, each.is_npc == attacker.is_npc))
    choices = [(each.pk, f"{each.name} (down)" if each.is_down else each.name) for each in others]
    gone = {"invalid_choice": "They have left the fight. Pick someone else."}
    return one_of(label, [*choices, ("", "Nobody")], error_messages=gone)


class SwitchField(forms.BooleanField):
    """A checkbox whose value is 0 or 1, so that the GM's awards in a challenge can be added up."""

    widget = forms.CheckboxInput(check_test=bool)

    def clean(self, value: Any) -> int:
        return int(super().clean(value))


def arranged(form: forms.Form, names: Iterable[str]) -> list[Any]:
    """Lay out the named fields, skipping any that the form lacks.

    Choices become chips, and neighbouring numbers and drop-downs go side by side.
    """
    layout: list[Any] = []
    switches = Div(css_class="switches")
    for name in names:
        field = form.fields.get(name)
        is_number = isinstance(field, forms.IntegerField)
        if is_number or (field and isinstance(field.widget, forms.Select)):
            if not (layout and isinstance(layout[-1], Grid)):
                layout.append(Grid())
            layout[-1].append(Stepper(name) if is_number else name)
        elif isinstance(field, SwitchField):
            if not switches.fields:
                layout.append(switches)
            switches.append(name)
        elif isinstance(field, forms.ChoiceField):
            layout.append(Chips(name))
        elif field:
            layout.append(name)
    return layout
