from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from crispy_forms.layout import HTML, Div, LayoutObject
from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.text import normalize_newlines

from campaigns.models import Character, Member
from campaigns.models.characters import MAX_ATTACKS_A_TURN
from campaigns.seats.services import seated
from campaigns.skills.catalog import catalog_of
from campaigns.starters import Features
from campaigns.support.edits import Conflict, as_text
from campaigns.support.forms import EditForm, NameField, NumberField, OptionalIdField
from campaigns.support.layout import Stepper
from campaigns.support.limits import FIGHT_RANGES, HERO_POINT_RANGE, LEVEL_RANGE, MAX_PROSE, SCORE_RANGE
from campaigns.support.pasted import published
from campaigns.support.refusal import Refusal

from .values import LEVEL, SCORE, read_sheet


@dataclass(frozen=True)
class Caption:
    """The label and hints beside one stepper."""

    label: str
    description: str = ""
    # Shown while the number is 0.
    at_zero: str = ""
    # Overrides the panel's limits.
    limits: tuple[int, int] | None = None


_FIGHT_NUMBERS = {
    "health": Caption("Health", "When unhurt. Damage counts it down.", limits=FIGHT_RANGES["health"]),
    "defence": Caption("Defence", "The target to hit them.", limits=FIGHT_RANGES["defence"]),
    "armour": Caption("Armour", "Taken off each hit’s damage.", limits=FIGHT_RANGES["armour"]),
}
_ATTACKS = {
    "attacks_a_turn": Caption("Attacks a turn", "Then its turn ends.", limits=(1, MAX_ATTACKS_A_TURN))
}


class Numbers(LayoutObject):
    """A panel of steppers, drawn by one template: a template for each of 300 skills would be slow."""

    # What an empty stepper shows.
    blank = "0"
    # Whether the panel stays shut until one of its numbers is set.
    folds = False

    def __init__(self, title: str, hint: str, limits: tuple[int, int], captions: dict[str, Caption]) -> None:
        self.title, self.hint, self.limits, self.captions = title, hint, limits, captions
        self.fields = list(captions)

    def form_fields(self) -> dict[str, forms.Field]:
        return {
            name: NumberField(each.label, each.limits or self.limits) for name, each in self.captions.items()
        }

    def render(self, form: forms.Form, context: Any, **kwargs: Any) -> str:
        values = form.data if form.is_bound else form.initial
        rows = [
            (name, caption, as_text(values.get(name)), form.errors.get(name), *self._limits_of(caption))
            for name, caption in self.captions.items()
        ]
        is_used = any(values.get(name) or name in form.errors for name in self.fields)
        return render_to_string(
            "campaigns/sheets/_numbers.html",
            {"panel": self, "rows": rows, "is_shut": self.folds and not is_used},
        )

    def _limits_of(self, caption: Caption) -> Iterable[str]:
        return map(str, caption.limits or self.limits)


class FightNumbers(Numbers):
    """Health, defence and armour. They are optional, and a party member's sheet folds them away until set."""

    blank = "–"

    def __init__(self, character: Character, has: Features) -> None:
        captions = _FIGHT_NUMBERS | (_ATTACKS if character.is_npc and has.attacks_a_turn else {})
        super().__init__("In a fight", "Leave out what your game doesn’t use.", (0, 0), captions)
        self.folds = not character.is_npc


class SheetForm(EditForm):
    name = NameField("Character name")

    def __init__(self, data: QueryDict | None, member: Member, character: Character) -> None:
        super().__init__(data, read_sheet(character))
        starter, catalog = member.campaign.starter, catalog_of(member.campaign)
        about: list[Any] = ["name"]
        if member.is_gm and not character.is_npc:
            players = seated(member.campaign).values_list("pk", "name")
            self.fields["player_id"] = OptionalIdField("Player")
            self.offer("player_id", [("", "Free to pick"), *players])
            about.append("player_id")
        if starter.has.hero_points and (member.is_gm or character._state.adding):
            self.fields["hero_points"] = NumberField("Hero points", HERO_POINT_RANGE)
            about.append(Stepper("hero_points"))
        elif starter.has.hero_points:
            about.append(HTML('{% include "campaigns/sheets/_hero_points.html" %}'))
        attributes = {SCORE + key: Caption(row.name) for key, row in catalog.attributes.items()}
        # Keep a skill that was retired while the form was open, so that the level typed for it is saved.
        skills = {
            LEVEL + key: Caption(
                row.name,
                published(row.description),
                "needs training" if row.needs_training else starter.hints.untrained,
            )
            for key, row in catalog.skills.items()
            if not row.retired or LEVEL + key in self.data
        }
        scores = Numbers("Attributes", starter.hints.scores, SCORE_RANGE, attributes)
        levels = Numbers("Skill levels", starter.hints.levels, LEVEL_RANGE, skills)
        fight = FightNumbers(character, starter.has)
        self.fields |= scores.form_fields() | fight.form_fields() | levels.form_fields()
        if "attacks_a_turn" in self.fields:
            # Left blank, this number is 1 and not 0.
            self.fields["attacks_a_turn"] = forms.IntegerField(
                label="Attacks a turn", min_value=1, max_value=MAX_ATTACKS_A_TURN, required=False
            )
        self.lay_out(Div(*about, css_class="panel sheet-about"), scores, fight, levels)

    def clean_attacks_a_turn(self) -> int:
        return self.cleaned_data["attacks_a_turn"] or 1

    @property
    def asks_for_hero_points(self) -> bool:
        """Whether a player posted changed hero points, as a repeat of the new-character form can."""
        sent = self.data.get("hero_points")
        return "hero_points" not in self.fields and sent not in (None, str(self.initial["hero_points"]))


class ProseField(forms.CharField):
    """A Markdown field. It has no `maxlength`, which would make a browser silently cut a long paste."""

    def __init__(self, label: str) -> None:
        super().__init__(
            label=label,
            required=False,
            max_length=MAX_PROSE,
            widget=forms.Textarea({"rows": 12, "dir": "auto"}),
            help_text="Markdown works: **bold**, # Heading, - list.",
            error_messages={
                "max_length": f"Shorten this to {MAX_PROSE:,} characters. It has %(show_value)d."
            },
        )
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return normalize_newlines(super().to_python(value) or "")


class ProseForm(EditForm):
    """A character's notes, or an NPC's description."""

    # The text that someone else saved while the form was open.
    newer_text: str | None = None

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        name = character.prose_field
        super().__init__(data, {name: getattr(character, name)})
        self.fields[name] = ProseField(name.capitalize())
        self.lay_out(name)

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Conflict):
            [self.newer_text] = refusal.current.values()
            self._mark(refusal.current, f"{refusal} The newer text is below. Save again to replace it.")
        else:
            super().refuse(refusal)
