from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict

from campaigns.models import Member
from campaigns.support.forms import EditForm, NameField
from campaigns.support.pasted import published
from rolls.models import Audience, JournalPage
from rolls.models.journal import PAGE_LENGTH
from rolls.play.forms.fields import Text

from .comments import text_to_edit


class PageForm(EditForm):
    title = NameField("Title")
    audience = forms.ChoiceField(
        label="Who reads and writes it",
        choices=[("", "Everyone"), (Audience.GM.value, "The GMs only")],
        required=False,
    )
    text = Text(JournalPage, "text", "Text")

    def __init__(self, data: QueryDict | None, member: Member, page: JournalPage) -> None:
        audience = Audience.GM.value if page.gm_only else ""
        super().__init__(
            data, {"title": page.title, "text": text_to_edit(page, member.pk), "audience": audience}
        )
        self.page = page
        self.fields["title"].widget.attrs["autofocus"] = not page.title
        # Private comments get room of their own. A browser would cut a paste short at `maxlength` unasked.
        self.fields["text"].validators = [MaxLengthValidator(2 * PAGE_LENGTH)]
        self.fields["text"].widget = forms.Textarea({"rows": 10, "dir": "auto"})
        if not member.is_gm:
            del self.fields["audience"]
        self.lay_out(*(name for name in self.fields if name != "seen"))

    def clean_title(self) -> str:
        title = self.cleaned_data["title"]
        if published(title) != title:
            raise forms.ValidationError("A title is plain words. Put comments and [[links]] in the text.")
        return title

    def clean(self) -> dict[str, Any]:
        if self.data.get("audience") and "audience" not in self.fields:
            raise forms.ValidationError("You are no longer a GM. If you save again, everyone can read this.")
        return self.cleaned_data

    @property
    def gm_only(self) -> bool:
        """A form that says "The GMs only" always keeps the page secret, and only a change shares a page."""
        if self.cleaned_data.get("audience"):
            return True
        return self.page.gm_only and "audience" not in self.edits.values
