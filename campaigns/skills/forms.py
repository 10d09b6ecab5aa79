from crispy_forms.layout import Field
from django import forms
from django.http import QueryDict

from campaigns.models import Campaign, Skill
from campaigns.models.base import DESCRIPTION_LENGTH
from campaigns.support.forms import EditForm, Form, NameField, OptionalIdField
from campaigns.support.layout import Chips, helper_for
from campaigns.support.names import match

from .catalog import catalog_of


class SkillForm(EditForm):
    name = NameField()
    description = NameField(
        "Description",
        DESCRIPTION_LENGTH,
        required=False,
        help_text="One line that tells players what it is for.",
    )
    primary_id = forms.ChoiceField(label="Attribute", widget=forms.RadioSelect)
    secondary_id = OptionalIdField("Secondary attribute", widget=forms.RadioSelect)
    needs_training = forms.BooleanField(required=False)
    planning_helps = forms.BooleanField(
        required=False, help_text="A few minutes' planning adds to the roll. Not so for locks and traps."
    )
    group = NameField(
        "Group of related skills",
        required=False,
        help_text="Someone trained in one skill of a group can try the others.",
    )
    use = forms.ChoiceField(
        label="In a fight",
        required=False,
        widget=forms.RadioSelect,
        help_text="An attack can name a target. A save resists something, and is never an action.",
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, skill: Skill) -> None:
        super().__init__(data, vars(skill) | {"secondary_id": skill.secondary_id or ""})
        has, attributes = campaign.starter.has, catalog_of(campaign).attributes
        choices = [(key, row.name) for key, row in attributes.items()]
        self.offer("primary_id", choices)
        self.offer("secondary_id", [("", "None"), *choices])
        uses = {"": "Ordinary check"} | dict(Skill.Use.choices)
        if has.brawling:
            self.fields["use"].help_text += " Brawling is an attack that being grappled does not hinder."
        elif skill.use == Skill.Use.BRAWLING:
            # Under these rules it is an attack like any other.
            uses[Skill.Use.BRAWLING] = uses.pop(Skill.Use.ATTACK)
        else:
            del uses[Skill.Use.BRAWLING]
        self.offer("use", list(uses.items()))
        self.fields["needs_training"].help_text = campaign.starter.hints.needs_training
        layout = {
            "name": "name",
            "description": "description",
            "primary_id": Chips("primary_id"),
            "secondary_id": has.secondary and Chips("secondary_id"),
            "needs_training": "needs_training",
            "planning_helps": has.planning and "planning_helps",
            "group": has.groups and Field("group", list="groups"),
            "use": has.weapons and Chips("use"),
        }
        for name in [name for name, piece in layout.items() if piece is False]:
            del self.fields[name], layout[name]
        self.lay_out(*layout.values())
        self.other_groups = {row.group for row in catalog_of(campaign).skills.values() if row != skill}

    def clean_group(self) -> str:
        """If the group already exists, use its existing spelling."""
        return match(self.cleaned_data["group"], self.other_groups) or self.cleaned_data["group"]


class GroupForm(Form):
    name = NameField("Group name")
    skills = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="A skill is in one group at most. A group with no skills disappears.",
    )
    # The skills that were ticked when the form was opened.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, group: str) -> None:
        skills = catalog_of(campaign).skills
        ticked = [key for key, skill in skills.items() if group and skill.group == group]
        super().__init__(data, initial={"name": group, "skills": ticked, "seen": " ".join(ticked)})
        kept = {*ticked, *(data.getlist("skills") if data else ())}
        self.offer(
            "skills", [(key, row.name) for key, row in skills.items() if key in kept or not row.retired]
        )
        self.helper = helper_for("seen", "name", Chips("skills"))

    def clean_skills(self) -> list[str]:
        if not self.cleaned_data["skills"] and not self.initial["name"]:
            raise forms.ValidationError("Pick the skills that belong together.")
        return self.cleaned_data["skills"]

    @property
    def ticks(self) -> dict[str, set[str]]:
        return {"before": set(self.cleaned_data["seen"].split()), "after": set(self.cleaned_data["skills"])}
