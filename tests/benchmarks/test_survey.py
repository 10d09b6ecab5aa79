import asyncio

from benchmarks.survey import addresses, moves

# The names of the addresses that the survey can't time, each with the reason.
NOT_TIMED = {}


def test_the_survey_times_every_address_and_the_server_accepts_its_requests(tmp_path, monkeypatch):
    for module in (moves, addresses):
        monkeypatch.setattr(module, "REPEATS", 1)
    size = {"rolls": 600, "attempts": 2, "prep": 1, "pages": 6, "pictures": 2}
    timed = asyncio.run(addresses.measure(tmp_path, size))
    reached = {request.partition(",")[0].split()[1] for request in timed}
    assert addresses.routes().keys() - reached == NOT_TIMED.keys()
    assert {"GET scene", "POST launch_cue, a fight", "POST merge_session", "POST attack, d20"} < timed.keys()
    assert {
        "POST choose_character",
        "POST share_clue",
        "POST import_table, a paste saved, d20",
    } < timed.keys()
