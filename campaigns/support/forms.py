"""The base forms and fields."""

import unicodedata
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import QueryDict

from campaigns.models.base import NAME_LENGTH

from .edits import AlreadyMade, Conflict, Edits, as_text
from .layout import helper_for
from .names import folded
from .refusal import Refusal


class NameField(forms.CharField):
    """One line of visible text."""

    def __init__(self, label: str = "Name", max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=max_length, **kwargs)
        self.widget.attrs["autocomplete"] = "off"

    def to_python(self, value: Any) -> str:
        name = unicodedata.normalize("NFC", " ".join((value or "").split()))
        return name if folded(name) else ""


class NumberField(forms.IntegerField):
    """A whole number, where blank means 0."""

    def __init__(self, label: str, limits: tuple[int, int], **kwargs: Any) -> None:
        super().__init__(label=label, min_value=limits[0], max_value=limits[1], required=False, **kwargs)
        self.initial = 0

    def to_python(self, value: Any) -> int:
        return super().to_python(value) or 0


class OptionalIdField(forms.TypedChoiceField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label=label, required=False, empty_value=None, **kwargs)


class Form(forms.Form):
    # Whether the form's one-time key has already created a row, so that the form needs a new key.
    is_repeat = False
    # The address to post to next. Empty means the page that rendered the form.
    action = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.helper = helper_for()

    def offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = cast(forms.ChoiceField, self.fields[name])
        field.choices = choices
        field.error_messages["invalid_choice"] = (
            "What you picked is no longer there. Check this, and save again."
        )

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, AlreadyMade):
            self.is_repeat = True
            self.add_error(None, f"{refusal} {self._after_first_try(refusal)}")
        else:
            self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))

    def _after_first_try(self, made: AlreadyMade) -> str:
        """Prepare a repeated form to be sent once more, and return a sentence that says what that will do."""
        return "Send this again to make a second one."


class NameForm(Form):
    name = NameField()

    def __init__(self, data: QueryDict | None, label: str = "Name", name: str = "") -> None:
        super().__init__(data, initial={"name": name})
        self.fields["name"].label = label


class EditForm(Form):
    """A form that posts its initial values in `seen`, and so knows which fields the user changed.

    The <form> tag needs `autocomplete="off"`. Otherwise, after Back, a browser restores the typed values
    beside a fresh `seen`, and the old values look like changes.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)

    def __init__(self, data: QueryDict | None, current: dict[str, Any]) -> None:
        super().__init__(None if data is None else data.copy(), initial=dict(current))

    def lay_out(self, *layout: Any) -> None:
        """Arrange the fields and record their initial values. Call after all fields are added or removed."""
        self.helper = helper_for("seen", *layout)
        shown = {name: as_text(self.initial.get(name)) for name in self.fields}
        self.initial["seen"] = urlencode({key: text for key, text in shown.items() if text})

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "seen"}

    @property
    def edits(self) -> Edits:
        seen = self._seen()
        # `retyped` names fields that the user changed back after a save that got no reply. That save may have
        # worked, so these fields count as changed even if they equal `seen`.
        retyped = self.data.get("retyped", "").split()
        changed = {
            name: value
            for name, value in self.values.items()
            if (as_text(value) != seen.get(name, "") or name in retyped) and self._was_sent(name)
        }
        return Edits(changed, seen)

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Conflict):
            self._mark(refusal.current, "This became {} while you were editing. Save again to replace it.")
        else:
            super().refuse(refusal)

    def _after_first_try(self, made: AlreadyMade) -> str:
        """Handle a repeated form whose first try created its row.

        If the name is unchanged, the user means the same row, so the form switches to editing that row.
        """
        if "name" in made.differences:
            return super()._after_first_try(made)
        self.action = made.edit_url
        self._mark(made.differences, "This is saved as {}.")
        return "Save again to change what is marked."

    def _mark(self, current: dict[str, Any], message: str) -> None:
        """Show the stored values as field errors, and add them to `seen` so the next save replaces them."""
        seen = self._seen()
        for name, value in current.items():
            self.add_error(name, message.format(self._in_words(name, value)))
            seen[name] = as_text(value)
        self.data["seen"] = urlencode(seen)  # type: ignore[index]

    def _in_words(self, name: str, value: Any) -> str:
        field = self.fields[name]
        if isinstance(field, forms.BooleanField):
            return "on" if value else "off"
        if isinstance(field, NumberField):
            return str(value or 0)
        text = "" if value is None else str(value)
        return dict(getattr(field, "choices", ())).get(text, text or "blank")

    def _seen(self) -> dict[str, str]:
        return dict(parse_qsl(self.data.get("seen", self.initial["seen"])))

    def _was_sent(self, name: str) -> bool:
        return not self.fields[name].widget.value_omitted_from_data(self.data, {}, name)


class RenameForm(EditForm):
    name = NameField()

    def __init__(self, data: QueryDict | None, name: str) -> None:
        super().__init__(data, {"name": name})
        self.lay_out("name")
