import asyncio

import pytest

from benchmarks import servers
from benchmarks.seed.years import campaign_with
from benchmarks.wide import moves, search, views


@pytest.mark.one_database
def test_every_request_that_it_times_is_one_that_the_server_accepts(tmp_path, monkeypatch):
    for module in (moves, views):
        monkeypatch.setattr(module, "REPEATS", 1)
    with servers.tableside(tmp_path) as server:
        table = server.start().call(campaign_with, 600, 0, 0, 2, 1)
        timed = asyncio.run(views.measure(server, table))
    assert len(timed) > 100
    assert {"GET scene", "POST launch_cue, a fight", "POST merge_session", "POST attack, d20"} < timed.keys()


@pytest.mark.one_database
def test_its_searches_are_timed_in_a_plain_log_and_a_varied_one(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "REPEATS", 1)
    monkeypatch.setattr(search, "LONG_LOG", 200)
    with servers.tableside(tmp_path) as server:
        timed = asyncio.run(search.measure(server, server.start().call(campaign_with, 200)))
    assert {*search.SEARCHES, "A common word, varied"} < timed.keys()
