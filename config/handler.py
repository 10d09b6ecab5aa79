from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.urls import ResolverMatch

from campaigns.workload import match_of


class Handler(WSGIHandler):
    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        """Take the match that the gateway has just made."""
        request.resolver_match = match_of(request.path_info)
        return request.resolver_match
