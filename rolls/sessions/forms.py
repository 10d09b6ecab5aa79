from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import normalize_newlines

from campaigns.support.forms import EditForm, NameField
from rolls.models import PlaySession
from rolls.models.log import SUMMARY_LENGTH


class SummaryField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Count a line break as one character, as the browser's own limit does."""
        return normalize_newlines(super().to_python(value) or "")


class SessionForm(EditForm):
    name = NameField(
        required=False, help_text="Optional. You can name it later, once you know what happened."
    )
    summary = SummaryField(
        required=False,
        max_length=SUMMARY_LENGTH,
        widget=forms.Textarea({"rows": 5}),
        help_text="Everyone reads it at the top of the recap. Markdown works: **bold**, *italics*, lists.",
    )

    def __init__(self, data: QueryDict | None, session: PlaySession | None) -> None:
        self.standing = {"name": session.name, "summary": session.summary} if session else {"name": ""}
        super().__init__(data, self.standing)
        if session is None:
            del self.fields["summary"]
        self.lay_out(*self.standing)
