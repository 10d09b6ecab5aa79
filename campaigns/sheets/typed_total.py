"""A total to hit that was typed into the dialog of a saved character's weapon.

The dialog counts the weapon's bonus from the sheet's form, which may be unsaved. So the numbers that it
counted from are saved with the weapon, or the weapon would roll another total.
"""

from django import forms
from django.http import QueryDict

from campaigns.models import Character, Member, Skill
from campaigns.support.edits import Conflict, Edits
from campaigns.support.refusal import Refusal

from .forms import SheetForm
from .services import edit_sheet
from .totals import TOTAL_RANGE, set_total, total_of
from .values import LEVEL, OFFSET, SCORE, read_sheet, write_sheet


class TypedTotal(forms.Form):
    """What static/js/weapon-form.js sends beside the weapon. Without a typed total, this form is invalid."""

    total = forms.IntegerField(min_value=TOTAL_RANGE[0], max_value=TOTAL_RANGE[1])
    # The fields of the sheet's form, as a query string.
    sheet = forms.CharField()

    def save(self, by: Member, character: Character, skill: Skill) -> None:
        """Save the skill and its attribute as the sheet's form shows them, training the skill if need be."""
        sheet = SheetForm(QueryDict(self.cleaned_data["sheet"]), by, character)
        names = (SCORE + skill.primary_id, LEVEL + skill.pk, OFFSET + skill.pk)
        subjects = f"{skill.name} or {skill.primary.name}"
        if sheet.errors.keys() & names:
            raise Refusal(f"The sheet’s number for {subjects} is not allowed. Correct that number first.")
        shown = Character()
        write_sheet(shown, {name: sheet.values.get(name, 0) for name in names})
        if total_of(shown, skill) is None:
            set_total(shown, skill, self.cleaned_data["total"])
        numbers = {name: read_sheet(shown).get(name, 0) for name in names}
        try:
            edit_sheet(by=by, character=character, edits=Edits(numbers, sheet.edits.seen))
        except Conflict as conflict:
            raise Refusal(
                f"{subjects} changed while this page was open. Save the sheet, and then type the total again."
            ) from conflict
