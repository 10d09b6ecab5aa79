from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict

from campaigns.models import User
from campaigns.seats.guests import GUEST_PREFIX
from campaigns.support.forms import Form
from campaigns.support.layout import helper_for

from .services import USERNAME_TAKEN


def _password(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=200, widget=widget, help_text=help_text)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password don't go together."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.helper = helper_for()

    def clean_username(self) -> str:
        """Return the stored spelling of the username.

        A username may be typed in any letter case, and all its spellings count towards the same lockout.
        """
        typed = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=typed).first()
        return user.username if user else typed.lower()


class CredentialsForm(Form):
    """A username and password, for a new account or an existing one."""

    username = UsernameField(
        max_length=40, validators=[User.username_validator], help_text="Letters and digits, with no spaces."
    )
    current = _password("Current password", "current-password")
    password = _password("Password", "new-password", "At least 8 characters.")
    again = _password("Password again", "new-password")

    def __init__(self, data: QueryDict | None, user: User, *, ask_current: bool = False) -> None:
        chosen = "" if user.username.startswith(GUEST_PREFIX) else user.username
        super().__init__(data, initial={"username": chosen})
        self.user = user
        if not ask_current:
            del self.fields["current"]
        if user.pk and user.has_usable_password():
            self.fields["password"].label = "New password"
            self.fields["again"].label = "New password again"

    @property
    def credentials(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in ("username", "password")}

    def clean_username(self) -> str:
        username = self.cleaned_data["username"]
        others = User.objects.exclude(pk=self.user.pk).filter(username__iexact=username)
        if username.lower().startswith(GUEST_PREFIX) or others.exists():
            raise forms.ValidationError(USERNAME_TAKEN)
        return username

    def clean_current(self) -> str:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your current password.")
        return self.cleaned_data["current"]

    def clean_password(self) -> str:
        validate_password(self.cleaned_data["password"], User(username=self.cleaned_data.get("username", "")))
        return self.cleaned_data["password"]

    def clean_again(self) -> str:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")
        return self.cleaned_data["again"]
