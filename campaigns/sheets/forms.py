from typing import Any

from crispy_forms.layout import HTML, Div
from django import forms
from django.http import QueryDict
from django.utils.text import normalize_newlines

from campaigns.models import Character, Member
from campaigns.models.characters import MAX_ATTACKS_A_TURN
from campaigns.seats.services import seated
from campaigns.support.edits import Conflict
from campaigns.support.forms import EditForm, NameField, NumberField, OptionalIdField
from campaigns.support.layout import Stepper
from campaigns.support.limits import HERO_POINT_RANGE, MAX_PROSE
from campaigns.support.refusal import Refusal

from .panels import AttributePanel, FightPanel, SkillPanel
from .points import points_of
from .values import read_sheet


class SheetForm(EditForm):
    name = NameField("Character name")

    def __init__(self, data: QueryDict | None, member: Member, character: Character) -> None:
        super().__init__(data, read_sheet(character))
        campaign, starter = member.campaign, member.campaign.starter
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
        # The guide is for the party.
        self.points = None if character.is_npc else points_of(campaign, character)
        scores, fight, levels = (
            AttributePanel(campaign),
            FightPanel(campaign, character),
            SkillPanel(campaign, self),
        )
        self.fields |= scores.form_fields() | fight.form_fields() | levels.form_fields()
        if "attacks_a_turn" in self.fields:
            # Left blank, this number is 1 and not 0.
            self.fields["attacks_a_turn"] = forms.IntegerField(
                label="Attacks a turn", min_value=1, max_value=MAX_ATTACKS_A_TURN, required=False
            )
        self.lay_out(
            Div(*about, css_class="panel sheet-about"),
            Div(Div(scores, fight), levels, css_class="two-columns"),
        )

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
