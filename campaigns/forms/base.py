"""What the forms share."""

import unicodedata
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import QueryDict

from ..edits import Conflict, Edits, as_text
from ..layout import helper_for
from ..models.base import NAME_LENGTH
from ..names import folded
from ..refusal import Refusal


class NameField(forms.CharField):
    """One line of visible text."""

    def __init__(self, label: str = "Name", **kwargs: Any) -> None:
        super().__init__(label=label, max_length=NAME_LENGTH, **kwargs)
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
        self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))


class NameForm(Form):
    name = NameField()

    def __init__(self, data: QueryDict | None, label: str = "Name", name: str = "") -> None:
        super().__init__(data, initial={"name": name})
        self.fields["name"].label = label


class EditForm(Form):
    """Carries the values that it was opened with, and so knows which of them the user changed.

    Its tag needs `autocomplete="off"`. On Back a browser would restore what was typed beside a fresh `seen`,
    and old values would pass for changes.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)

    def __init__(self, data: QueryDict | None, current: dict[str, Any]) -> None:
        super().__init__(None if data is None else data.copy(), initial=dict(current))

    def lay_out(self, *layout: Any) -> None:
        """Call once the fields are settled."""
        self.helper = helper_for("seen", *layout)
        shown = {name: as_text(self.initial.get(name)) for name in self.fields}
        self.initial["seen"] = urlencode({key: text for key, text in shown.items() if text})

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "seen"}

    @property
    def edits(self) -> Edits:
        seen = self._seen()
        # A value that was put back after a save that got no answer is a change, if that save went through.
        retyped = self.data.get("retyped", "").split()
        changed = {
            name: value
            for name, value in self.values.items()
            if (as_text(value) != seen.get(name, "") or name in retyped) and self._was_sent(name)
        }
        return Edits(changed, seen)

    def refuse(self, refusal: Refusal) -> None:
        if not isinstance(refusal, Conflict):
            super().refuse(refusal)
            return
        seen = self._seen()
        for name, value in refusal.current.items():
            now = self._in_words(name, value)
            self.add_error(name, f"This became {now} while you were editing. Save again to replace it.")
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
