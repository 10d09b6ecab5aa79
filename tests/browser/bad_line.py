"""Requests that reach the server, and whose replies never come."""

import re


def deliver(route):
    """Pass a request on to the server, and keep the reply from the page."""
    # The test's own client can't look up the browser's made-up host name.
    host, headers = route.request.url.split("/")[2], route.request.all_headers()
    direct = route.request.url.replace(host.split(":")[0], "127.0.0.1")
    assert route.fetch(url=direct, headers=headers | {"host": host}).ok


def lose_the_next_reply(page, url):
    def lose(route):
        if route.request.method != "POST":
            return route.fallback()
        deliver(route)
        route.abort("connectionreset")
        return page.unroute(url)

    page.route(url, lose)


def lose_receipts(page):
    """Keep the page from learning which of its taps have worked. Returns a function that mends the line."""
    page.route("**/receipts/*", lambda route: route.abort("connectionreset"))
    return lambda: page.unroute("**/receipts/*")


def forget_failed_requests(problems):
    problems[:] = [each for each in problems if not re.search("409|htmx:sendError", each)]
