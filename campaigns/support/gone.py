"""Ends the retry of a deletion where its first try ended, although the row is gone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from .http import View, from_htmx


def if_gone_return_to(list_name: str) -> Callable[[View], View]:
    """Lead to the campaign's list with this URL name, if the view finds nothing to delete.

    Back leads to a deletion's own page, so a GET is treated alike. Put this below the view's access check.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def deleting(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            try:
                return view(request, *args, **kwargs)
            except Http404:
                assert request.resolver_match
                messages.info(request, "That is already deleted.")
                to_list = redirect(list_name, request.resolver_match.kwargs["campaign_id"])
                return HttpResponseClientRedirect(to_list.url) if from_htmx(request) else to_list

        return deleting

    return decorate
