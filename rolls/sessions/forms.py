from django import forms

from campaigns.layout import helper_for

from ..models import PlaySession


class SessionForm(forms.ModelForm):
    helper = helper_for()

    class Meta:
        model = PlaySession
        fields = ["name"]
        help_texts = {"name": "Optional. You can name it later, once you know what happened."}
