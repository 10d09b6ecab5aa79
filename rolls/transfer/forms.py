from collections.abc import Callable
from typing import IO, Any

from django import forms

from campaigns.spreadsheets import opening, sheets
from campaigns.support.layout import helper_for
from campaigns.support.problems import BadFile

from . import reading
from .schema import FORMATS
from .unpacking import as_utf8, chunks


class UploadForm(forms.Form):
    """Its cleaned `file` is what `read` made of the upload."""

    max_mb: int
    read: Callable[[IO[bytes]], Any]
    helper = helper_for()

    def clean_file(self) -> Any:
        upload = self.cleaned_data["file"]
        if upload.size > self.max_mb * 2**20:
            raise forms.ValidationError(self.fields["file"].error_messages["too_big"])
        try:
            return self.read(upload.file)
        except BadFile as error:
            raise forms.ValidationError([*error.problems]) from error


def is_our_export(file: IO[bytes]) -> bool:
    """Tell a campaign or adventure file from a spreadsheet, and from another tool's JSON."""
    start = next(as_utf8(chunks(file)), b"") if reading.is_campaign_file(file) else b""
    file.seek(0)
    return any(f'"{name}"'.encode() in start for name in FORMATS)


def _read_spreadsheet(file: IO[bytes]) -> bytes:
    if is_our_export(file):
        raise BadFile("This looks like a whole campaign. Import it from your list of campaigns.")
    return file.read()


class TablesForm(UploadForm):
    max_mb = sheets.MAX_MB
    read = staticmethod(_read_spreadsheet)
    file = forms.FileField(
        label="CSV or XLSX file",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        error_messages={"too_big": opening.TOO_BIG},
    )


class CampaignForm(UploadForm):
    max_mb = reading.MAX_UPLOAD_MB
    read = staticmethod(reading.read_campaign)
    file = forms.FileField(
        label="Campaign file",
        widget=forms.FileInput({"accept": ".json,.gz"}),
        error_messages={
            "too_big": f"An upload is at most {max_mb} MB. Use the .json.gz file as it was downloaded, "
            "or run “tableside import FILE” on the server."
        },
    )
