from django import forms

from campaigns.support.uploads import UploadForm

from . import reading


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
