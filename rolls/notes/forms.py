"""The form for writing or editing a note."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import Member
from campaigns.support.pasted import published
from rolls.models import Audience, Entry
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import one_of
from rolls.play.visit import Visit

NOTE_LENGTH = 1000


class NoteForm(TableForm):
    """A choice of audience is `Audience.EVERYONE`, `Audience.GM` or a key of `readers`."""

    def __init__(self, data: QueryDict | None, visit: Visit, note: Entry | None = None) -> None:
        super().__init__(data, visit)
        member = visit.member
        self.readers = _readers(member, note)
        choices: list[tuple[str, str]] = [(Audience.EVERYONE, "Everyone")]
        if member.is_gm:
            choices.append((Audience.GM, "The GM only"))
        for key, reader in self.readers.items():
            choices.append((key, f"{'Me' if reader == member else reader} and the GM"))
        box = forms.Textarea({"rows": 3, "autofocus": True})
        self.fields["text"] = forms.CharField(label="Note", max_length=NOTE_LENGTH, widget=box)
        self.fields["audience"] = one_of("Who sees it", choices, Audience.EVERYONE)
        if note:
            self._start_from(note)

    def _start_from(self, note: Entry) -> None:
        self.edits, self.initial["text"] = True, note.text
        private = (key for key, reader in self.readers.items() if reader.pk == note.seat_id)
        audience = next(private, Audience.GM) if note.audience == Audience.PRIVATE else note.audience
        self.initial["audience"] = self.fields["audience"].initial = audience
        if self.is_bound:
            # If the form is shown again because the note has changed, it shows what the note says now.
            self.entry = note

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if not published(text):
            raise forms.ValidationError(
                "Nothing of this note would show, since comments, front matter and embeds are left out."
            )
        return text

    def note(self) -> dict[str, Any]:
        reader = self.readers.get(self.value("audience"))
        audience = Audience.PRIVATE if reader else self.value("audience")
        return {"text": self.value("text"), "audience": audience, "reader": reader}


def _readers(member: Member, note: Entry | None) -> dict[str, Member]:
    """List the players who could be a private note's one reader.

    A player's note never goes to another player.
    """
    if not member.is_gm:
        return {Audience.PRIVATE: member}
    players = member.campaign.members.filter(is_gm=False, removed=False)
    if note and note.author and not note.author.is_gm:
        players = players.filter(pk__in=[note.author_id, note.seat_id])
    return {player.pk: player for player in players}
