"""The gateway on real sockets, in front of an application whose pace the tests control."""

import asyncio
import selectors
import socket
import threading
import time
from contextlib import ExitStack, suppress

import httpx
import pytest
import uvicorn
from django.http import StreamingHttpResponse
from django.urls import reverse

from config import serve
from config.gateway import body, protocol, systems
from config.gateway.app import PATH_LIMIT, Gateway
from config.gateway.body import MB
from tests.real_server import wait_for

UPLOAD = "/c/1/files/import/"


class Application:
    def __init__(self):
        self.release = threading.Event()
        self.busy = []
        self.writers = []
        self.finished = threading.Event()

    def __call__(self, environ, start_response):
        start_response("200 OK", [])
        if environ["PATH_INFO"] == "/download/":
            return StreamingHttpResponse(self.megabytes(int(environ["QUERY_STRING"])))
        if environ["PATH_INFO"] == reverse("import_campaign") and environ["REQUEST_METHOD"] == "POST":
            self.busy.append(environ)
            return StreamingHttpResponse(self.when_released())
        if environ["PATH_INFO"] == "/c/1/statistics/":
            self.busy.append(environ)
            self.release.wait()
        return [b"%d" % len(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))]

    def when_released(self):
        self.release.wait()
        yield b"saved"

    def megabytes(self, count):
        try:
            for _ in range(count):
                self.writers.append(threading.get_ident())
                yield bytes(MB)
        finally:
            self.finished.set()


@pytest.fixture
def application():
    return Application()


@pytest.fixture
def address(application):
    listener = serve.listen("127.0.0.1", 0)
    server = uvicorn.Server(serve.configure(Gateway(application), lifespan="off"))
    thread = threading.Thread(target=server.run, args=[[listener]])
    address = listener.getsockname()
    thread.start()
    yield address
    application.release.set()
    server.should_exit = True
    thread.join()


@pytest.fixture
def web(address):
    with httpx.Client(base_url="http://{}:{}".format(*address), timeout=20) as client:
        yield client


@pytest.fixture
def send(address):
    """Sends bytes on a new connection, and leaves it open."""
    with ExitStack() as connections:

        def send(data):
            connection = connections.enter_context(socket.create_connection(address, timeout=20))
            connection.sendall(data)
            return connection

        yield send


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(body, "STALL_SECONDS", 0.2)
    monkeypatch.setattr(protocol, "STALL_SECONDS", 0.2)
    monkeypatch.setattr(serve, "KEEP_ALIVE_SECONDS", 0.2)


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def post(path, content, *, missing=0):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(content) + missing}\r\n\r\n"
    return head.encode() + content


HALF_A_POST = post("/", b"half", missing=96)


@pytest.mark.parametrize(("path", "limit"), [("/roll/", MB), (UPLOAD, 3 * MB)])
@pytest.mark.parametrize("wrap", [bytes, lambda data: iter([data])], ids=["declared", "chunked"])
def test_a_body_may_reach_its_limit_but_not_pass_it(web, path, limit, wrap, monkeypatch):
    monkeypatch.setattr("config.gateway.app.UPLOAD_LIMIT", 3 * MB)
    assert web.post(path, content=wrap(bytes(limit))).text == str(limit)
    refusal = web.post(path, content=wrap(bytes(limit + 1)), headers={"HX-Request": "true"})
    assert refusal.status_code == 413
    assert f"up to {limit // MB} MB" in refusal.text


def test_a_body_declared_too_large_is_refused_before_it_arrives(send):
    connection = send(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
    assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    ("view", "args", "limit"),
    [
        ("import_table", ["1"], 33),
        ("choose_picture", ["1", "2"], 33),
        ("import_adventure", ["1"], 171),
        ("import_campaign", [], 171),
    ],
)
def test_only_campaign_and_adventure_files_get_the_largest_limit(send, view, args, limit):
    connection = send(post(reverse(view, args=args), b"", missing=limit * MB + 1))
    wait_for(lambda: f"up to {limit} MB".encode() in connection.recv(MB, socket.MSG_PEEK))


def test_a_path_may_reach_its_limit_but_not_pass_it(web):
    assert web.get("/".ljust(PATH_LIMIT, "x")).status_code == 200
    assert web.get("/".ljust(PATH_LIMIT + 1, "x")).status_code == 404


def test_endless_headers_are_refused(send):
    assert send(b"GET / HTTP/1.1\r\nCookie: " + b"x" * 66_000).recv(12) == b"HTTP/1.1 400"


def test_stalled_uploads_hold_up_nobody(web, send):
    for _ in range(20):
        send(HALF_A_POST)
    assert web.post("/", content=b"roll").text == "4"


def test_uploads_share_a_limit_on_disk_that_spares_rolls_and_comes_free_again(web, send, monkeypatch):
    monkeypatch.setattr(body, "DISK_LIMIT", 2 * MB)
    stalled = [send(post(UPLOAD, bytes(MB), missing=1)) for _ in range(2)]
    wait_for(lambda: [each.length for each in body.Body.on_disk.copy()] == [MB, MB])
    refusal = web.post(UPLOAD, content=bytes(MB), headers={"HX-Request": "true"})
    assert (refusal.status_code, "other uploads" in refusal.text) == (503, True)
    assert web.post("/c/1/roll/", content=b"roll").text == "4"
    stalled[0].close()
    wait_for(lambda: web.post(UPLOAD, content=bytes(MB)).text == str(MB))


def test_campaign_imports_take_turns_and_a_stalled_one_has_none(application, web, send):
    path = reverse("import_campaign")
    send(post(path, b"half", missing=1))
    first = send(post(path, b"one"))
    assert first.recv(12) == b"HTTP/1.1 200"
    second = send(post(path, b"two"))
    assert [web.get(path).status_code for _ in range(5)] == [200] * 5
    assert len(application.busy) == 1
    application.release.set()
    assert second.recv(12) == b"HTTP/1.1 200"


def test_a_stalled_upload_is_given_up(impatient, send):
    assert send(HALF_A_POST).recv(12) == b"HTTP/1.1 408"


@pytest.mark.parametrize("data", [b"", b"GET / HT"])
def test_a_request_that_never_comes_is_given_up(impatient, send, data):
    assert answer_on(send(data)) == b""


def test_slow_pages_hold_up_no_roll(application, web, send):
    for _ in range(10):
        send(get("/c/1/statistics/"))
    wait_for(lambda: len(application.busy) >= 2)
    assert web.post("/c/1/roll/", content=b"roll").text == "4"


@pytest.mark.parametrize("pause", [0, 0.05], ids=["at once", "in two packets"])
def test_a_tap_that_was_sent_whole_runs_though_its_client_hangs_up_at_once(application, send, pause):
    whole = post("/c/1/statistics/", b"tap")
    connection = send(whole[:-3])
    time.sleep(pause)
    connection.sendall(whole[-3:])
    connection.close()
    wait_for(lambda: application.busy)


def test_a_download_arrives_whole_from_one_thread(application, web):
    assert len(web.get("/download/?20").content) == 20 * MB
    assert len(set(application.writers)) == 1


def test_unread_downloads_hold_up_no_roll(application, web, send):
    for _ in range(8):
        send(get("/download/?1000"))
    wait_for(lambda: len(set(application.writers)) == 8)
    assert web.post("/c/1/roll/", content=b"roll").text == "4"


def test_an_unread_download_is_not_buffered_and_is_given_up(impatient, application, send):
    send(get("/download/?1000"))
    assert application.finished.wait(20)
    assert len(application.writers) < 30


def test_an_idle_connection_outlasts_the_two_minutes_for_which_caddy_keeps_it():
    assert serve.configure(None).timeout_keep_alive > 120


def test_a_connection_that_is_not_used_yet_is_idle_and_not_stalled(monkeypatch, send):
    monkeypatch.setattr(protocol, "STALL_SECONDS", 0.2)
    spare, stalled = send(b""), send(b"GET / HT")
    assert answer_on(stalled) == b""
    spare.sendall(get("/"))
    assert answer_on(spare) == b"HTTP/1.1 200"


def answer_on(connection):
    with suppress(ConnectionResetError):
        return connection.recv(12)
    return b""


class WindowsSelector(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(systems, "CURRENT", systems.WINDOWS)
    monkeypatch.setattr(selectors, "DefaultSelector", WindowsSelector)
    serve.allow_many_connections()


def test_windows_gets_the_loop_that_survives_a_reset_and_a_wait_that_is_not_zero(windows):
    assert serve.configure(None).get_loop_factory() is asyncio.SelectorEventLoop
    assert int(systems.CURRENT.switch_seconds * 1e6) // 1000 > 0


def test_on_windows_connections_past_the_loops_limit_are_closed_and_the_others_play_on(windows, send):
    connections = [send(b"") for _ in range(600)]
    assert [answer_on(each) for each in connections[500:]] == [b""] * 100
    connections[499].sendall(get("/"))
    assert answer_on(connections[499]) == b"HTTP/1.1 200"

    connections[0].close()
    wait_for(lambda: answer_on(send(get("/"))) == b"HTTP/1.1 200")
