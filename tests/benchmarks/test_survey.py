import asyncio

from benchmarks.survey import addresses, moves


def test_the_server_accepts_every_request_that_the_survey_times(tmp_path, monkeypatch):
    for module in (moves, addresses):
        monkeypatch.setattr(module, "REPEATS", 1)
    size = {"rolls": 600, "attempts": 2, "prep": 1, "pages": 6, "pictures": 2}
    timed = asyncio.run(addresses.measure(tmp_path, size))
    assert len(timed) > 100
    assert {"GET scene", "POST launch_cue, a fight", "POST merge_session", "POST attack, d20"} < timed.keys()
    assert {
        "POST choose_character",
        "POST share_clue",
        "POST import_table, a paste saved, d20",
    } < timed.keys()
