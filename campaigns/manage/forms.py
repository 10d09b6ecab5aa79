from collections.abc import Iterator

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from campaigns.models import Campaign
from campaigns.starters import presets, starters
from campaigns.support.forms import EditForm, Form, NameField, NumberField
from campaigns.support.layout import Chips, Stepper, helper_for
from campaigns.support.limits import GUIDE_RANGE
from campaigns.support.names import folded


def _rulesets() -> Iterator[tuple[str, str]]:
    """Offer each ruleset as printed, and then its presets, as "ruleset/preset"."""
    label = "<strong>{}</strong> <small>{}</small>"
    for key, starter in starters().items():
        yield key, format_html(label, starter.name, starter.description)
        for name, preset in presets(key).items():
            about = format_html("<b>{}:</b> {}", preset.name, preset.description)
            yield f"{key}/{name}", format_html(label, starter.name, about)


class NewCampaignForm(Form):
    name = NameField("Campaign name")
    ruleset = forms.ChoiceField(
        label="Rules",
        choices=_rulesets,
        widget=forms.RadioSelect,
        help_text="You can change its skills and house rules later, but not its dice.",
    )
    gm_name = NameField("Your name at the table")

    def __init__(self, data: QueryDict | None, gm_name: str) -> None:
        super().__init__(data, initial={"ruleset": next(iter(starters())), "gm_name": gm_name})
        self.helper = helper_for("name", Chips("ruleset", wrapper_class="chips-stacked"), "gm_name")

    def clean(self) -> None:
        if picked := self.cleaned_data.get("ruleset"):
            self.cleaned_data["ruleset"], _, self.cleaned_data["preset"] = picked.partition("/")


class SettingsForm(EditForm):
    name = NameField("Campaign name")
    real_dice = forms.BooleanField(
        label="Allow real dice",
        required=False,
        help_text="Anyone may roll their own dice and tap in the faces.",
    )
    sheets_locked = forms.BooleanField(
        label="Lock character sheets",
        required=False,
        help_text="Players can still write their notes, and make a first character.",
    )
    guide_points = NumberField(
        "Starting attribute points", GUIDE_RANGE, help_text="What a new character’s attributes add up to."
    )
    guide_levels = NumberField(
        "Starting skill levels",
        GUIDE_RANGE,
        help_text="Both are a guide: a sheet may go over, and the party list shows you by how much. "
        "At 0 there is no guide.",
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, vars(campaign))
        self.lay_out("name", "real_dice", "sheets_locked", Stepper("guide_points"), Stepper("guide_levels"))


class DeleteCampaignForm(Form):
    name = NameField("Type the campaign's name to confirm")

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> str:
        if folded(self.cleaned_data["name"]) != folded(self.campaign.name):
            raise forms.ValidationError(f"That is not “{self.campaign.name}”.")
        return self.cleaned_data["name"]
