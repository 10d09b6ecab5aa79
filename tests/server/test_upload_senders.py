"""The gateway stores a large upload only for someone whom its view admits."""

import asyncio

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.test import Client
from django.urls import reverse

from campaigns.models import User
from config.gateway import app, replies
from config.gateway.body import MB


def is_read(gateway, path, client, headers):
    """Start an upload, and say whether the gateway asked for its body instead of answering."""
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    headers = {"host": "testserver", "cookie": cookies, **headers}
    scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": path, "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    sent = []

    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    asyncio.run(gateway(scope, receive, send))
    return not sent


@pytest.fixture
def gateway(transactional_db, monkeypatch):
    def call_and_disconnect(*arguments):
        try:
            return replies.call(*arguments)
        finally:
            connections.close_all()

    monkeypatch.setattr(app, "call", call_and_disconnect)
    return app.Gateway(get_wsgi_application())


def test_only_the_gms_upload_is_read(gateway, group):
    User.objects.filter(pk=group.gm.user.pk).update(can_host=True)
    campaign = group.campaign.pk
    views = {"import_campaign": [], "import_adventure": [campaign], "import_table": [campaign]}
    views["choose_picture"] = [campaign, "1"]
    large = {"content-length": str(2 * MB)}
    for name, arguments in views.items():
        for headers in (large, large | {"hx-request": "true"}, {"transfer-encoding": "chunked"}):
            clients = (group.gm.client, group.ana.client, Client())
            read = [is_read(gateway, reverse(name, args=arguments), client, headers) for client in clients]
            assert read == [True, False, False], (name, headers)
