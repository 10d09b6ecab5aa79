from django.http import QueryDict

from campaigns.forms.base import EditForm, NameField


class SessionForm(EditForm):
    name = NameField(
        required=False, help_text="Optional. You can name it later, once you know what happened."
    )

    def __init__(self, data: QueryDict | None, name: str) -> None:
        super().__init__(data, {"name": name})
        self.lay_out("name")
