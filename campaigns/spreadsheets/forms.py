from typing import IO

from django import forms

from campaigns.support.problems import BadFile
from campaigns.support.uploads import UploadForm, is_our_export

from . import opening, sheets


def _read_spreadsheet(file: IO[bytes]) -> bytes:
    if is_our_export(file):
        raise BadFile("This looks like a whole campaign. Import it from your list of campaigns.")
    return file.read()


class TablesForm(UploadForm):
    max_mb = sheets.MAX_MB
    read = staticmethod(_read_spreadsheet)
    file = forms.FileField(
        label="CSV, XLSX or text file",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.md,.xlsx"}),
        error_messages={"too_big": opening.TOO_BIG},
    )
