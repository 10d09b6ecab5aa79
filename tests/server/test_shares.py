"""Who gets a thread, with the gateway called directly in front of views that wait until they are let go."""

import asyncio
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.http import StreamingHttpResponse

from campaigns.support.workload import SEATED
from config.gateway import shares
from config.gateway.app import Gateway
from config.gateway.threads import Share, Threads

MEMBER = "member"
QUICK, SLOW = "/c/{}/", "/c/{}/statistics/"


class Server:
    """A request's query is its name. One whose name starts with "stuck" keeps its thread."""

    def __init__(self):
        self.gateway = Gateway(self.view)
        self.release = threading.Event()
        self.ran = Counter()
        self.members = {MEMBER}
        self.requests = []

    def view(self, environ, start_response):
        start_response("200 OK", [])
        if environ["HTTP_COOKIE"].partition("=")[2] in self.members:
            environ[SEATED] = True
        name = environ["QUERY_STRING"]
        return StreamingHttpResponse(self.work(name)) if "download" in name else list(self.work(name))

    def work(self, name):
        self.ran.update([name])
        if name.startswith("stuck"):
            self.release.wait()
        yield b""

    def send(self, path, name, *, method="GET", session=MEMBER, leaves=False):
        messages = asyncio.Queue()
        messages.put_nowait({"type": "http.request", "body": b"", "more_body": False})
        if leaves:
            messages.put_nowait({"type": "http.disconnect"})
        scope = {
            "type": "http",
            "http_version": "1.1",
            "method": method,
            "path": path,
            "query_string": name.encode(),
            "headers": [(b"cookie", f"{settings.SESSION_COOKIE_NAME}={session}".encode())],
        }
        self.requests.append(asyncio.create_task(self.gateway(scope, messages.get, asyncio.Queue().put)))
        return self.requests[-1]

    async def flood(self, path, name, *, running, **how):
        for _ in range(20):
            self.send(path, name, **how)
        while self.ran[name] < running:
            await asyncio.sleep(0.001)

    async def finish(self):
        self.release.set()
        await asyncio.gather(*self.requests)


@pytest.fixture
def play():
    """Run a scene on a server that knows the member's seats in campaigns 1 and 2."""

    async def staged(scene):
        server = Server()
        try:
            async with asyncio.timeout(20):
                await asyncio.gather(*(server.send(QUICK.format(each), "hello") for each in (1, 2)))
                await scene(server)
        finally:
            await server.finish()

    def play(scene):
        # On a thread of its own, since browser tests leave a loop running on this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, staged(scene)).result()

    return play


@pytest.mark.parametrize(("path", "held"), [(QUICK, 2), (SLOW, 1)])
def test_a_campaign_and_all_strangers_together_leave_others_a_thread(play, path, held):
    async def scene(server):
        await server.flood(path.format(1), "stuck", running=1)
        await server.flood(path.format(1), "stuck", running=held, method="POST")
        await server.flood(path.format(1), "stuck-stranger", running=2, session="made-up")
        await server.send(path.format(2), "other", method="POST")
        assert (server.ran["stuck"], server.ran["stuck-stranger"]) == (held, 2)
        await server.finish()
        assert server.ran["stuck"] == 40

    play(scene)


def test_a_campaigns_pages_hold_up_none_of_its_own_moves(play):
    async def scene(server):
        await server.flood(QUICK.format(1), "stuck", running=1)
        await server.flood(SLOW.format(1), "stuck", running=2, method="POST")
        await server.send(QUICK.format(1), "roll", method="POST")

    play(scene)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_strangers_use_up_no_tables_share_whatever_they_ask_for(play, method):
    async def scene(server):
        for number in range(20):
            for path in (QUICK.format(1), QUICK.format(f"x{number}"), "/healthz"):
                server.send(path, "stuck", method=method, session=f"made-up-{number}")
        await server.send(QUICK.format(1), "member", method=method)

    play(scene)


def test_someone_who_has_lost_their_seat_is_a_stranger_again(play):
    async def scene(server):
        server.members.clear()
        await server.send(QUICK.format(1), "refused")
        await server.flood(QUICK.format(1), "stuck", running=shares.STRANGERS.size)

    play(scene)


def test_a_page_whose_client_has_gone_is_not_made_but_a_move_is(play):
    async def scene(server):
        for method in ("GET", "POST"):
            server.send(QUICK.format(1), "stuck", method=method)
            server.send(QUICK.format(1), f"left-{method}", method=method, leaves=True)
            server.send(QUICK.format(1), f"stayed-{method}", method=method)
        await server.send(QUICK.format(2), "other")
        await server.finish()
        names = ("left-GET", "stayed-GET", "left-POST", "stayed-POST")
        assert [server.ran[name] for name in names] == [0, 1, 1, 1]

    play(scene)


def test_a_campaign_has_two_downloads_at_once(play):
    async def scene(server):
        await server.flood(SLOW.format(1), "stuck-download", running=2)
        await server.send(SLOW.format(1), "after-them")
        await server.send(SLOW.format(2), "other-download")
        assert server.ran["stuck-download"] == 2

    play(scene)


def test_a_stuck_renderer_holds_up_only_its_own_campaigns_moves_and_rendering(play):
    async def scene(server):
        for _ in range(20):
            rendering = server.gateway.run_update("1", lambda: list(server.work("stuck")))
            server.requests.append(asyncio.create_task(rendering))
        server.send(QUICK.format(1), "roll", method="POST")
        await server.send(QUICK.format(1), "page")
        await server.send(QUICK.format(2), "other", method="POST")
        assert await server.gateway.run_update("2", lambda: True)
        assert (server.ran["stuck"], server.ran["roll"]) == (1, 0)
        await server.finish()
        assert server.ran["roll"] == 1

    play(scene)


def test_jobs_that_end_within_their_head_start_run_in_order_on_one_thread(play):
    threads, ran = Threads(5, "test", head_start=3600), []

    async def job(number):
        async with threads.turn(Share(number, 1)) as thread:
            where = await asyncio.wrap_future(thread.submit(threading.get_ident))
            ran.append((number, where))

    async def scene(server):
        await asyncio.gather(*map(job, range(10)))

    play(scene)
    assert ran == [(number, ran[0][1]) for number in range(10)]


def test_the_seats_that_were_used_longest_ago_are_forgotten(monkeypatch):
    monkeypatch.setattr(shares, "MOST_SEATS", 2)
    seats = shares.Seats()
    for session in "abac":
        seats.learn(("1", session), {SEATED: True})
    assert [("1", session) in seats for session in "abc"] == [True, False, True]
