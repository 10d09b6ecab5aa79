from time import time
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.seats.browser import landing, sign_in
from campaigns.seats.request_services import withdraw_all
from campaigns.seats.services import seats_of
from campaigns.support.http import get_or_post, posted, user_of
from campaigns.support.limits import SIGN_INS_PER_MINUTE
from campaigns.support.pages import dead_end, run_form, throttled
from campaigns.support.workload import slow

from . import services
from .forms import CredentialsForm, SignInForm
from .known_browsers import known_account, remember
from .onboarding import has_owner

# A session key: the time until which a user who came by a sign-in link may set a password without the old
# one.
_RESET_UNTIL = "reset_until"
_RESET_SECONDS = 30 * 60


@method_decorator(slow, name="dispatch")
class SignIn(LoginView):
    form_class = SignInForm
    template_name = "campaigns/accounts/sign_in.html"
    http_method_names = ["get", "post"]
    extra_context = {"has_owner": has_owner}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        limited = throttled("sign-in", SIGN_INS_PER_MINUTE, account=known_account(request))
        return limited(super().post)(request)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        user = form.get_user()
        sign_in(self.request, user)
        return remember(redirect(self.get_redirect_url() or landing(user)), user)


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    return dead_end(
        request, "Too many wrong passwords", f"Try that username again in {minutes} minutes.", 429
    )


def allow_password_reset(request: HttpRequest) -> None:
    request.session[_RESET_UNTIL] = time() + _RESET_SECONDS


@slow
@get_or_post
@login_required
@sensitive_post_parameters()
def account(request: HttpRequest) -> Any:
    if request.method == "POST":
        return throttled("sign-in", SIGN_INS_PER_MINUTE, account=str(request.user.pk))(_account)(request)
    return _account(request)


def _account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    has_password = user.has_usable_password()
    resetting = request.session.get(_RESET_UNTIL, 0) > time()
    form = CredentialsForm(posted(request), user, ask_current=has_password and not resetting)

    def act() -> HttpResponse:
        services.set_credentials(user=user, **form.credentials)
        update_session_auth_hash(request, user)
        request.session.pop(_RESET_UNTIL, None)
        messages.success(request, f"Saved. You can sign in as {user.username} on any device.")
        return remember(redirect("home"), user)

    return run_form(
        request, "campaigns/accounts/account.html", form, act, has_password=has_password, seats=seats_of(user)
    )


@get_or_post
@login_required
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "campaigns/accounts/sign_out.html")
    user = user_of(request)
    withdraw_all(user=user)
    # The browser may have come in by a link, and never through the sign-in form.
    response = remember(redirect("sign_in"), user) if user.has_usable_password() else redirect("sign_in")
    logout(request)
    return response
