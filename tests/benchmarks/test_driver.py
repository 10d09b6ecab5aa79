"""The load driver, against a stand-in server that delivers each roll as it is told to."""

import asyncio
import re
from contextlib import closing

import pytest

from benchmarks import phones
from benchmarks.board import Board
from benchmarks.cast import Seat, Table
from benchmarks.ledger import Ledger
from benchmarks.phones import Party, Unexpected, connect, disconnect
from benchmarks.wire import Events

TABLE = Table("t", [Seat({}, "token", "character", ["skill"])] * 3)


def chunk(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


def roll_once(copies, status=204):
    """`copies` has, for each stream, how many times it is sent the card."""
    streams = []

    async def serve(reader, writer):
        request = await reader.read(4096)
        if request.startswith(b"GET"):
            streams.append(writer)
            writer.write(
                b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" + chunk(b"event: ready\n\n")
            )
        else:
            card = b"id: 1\nevent: entry\ndata: %b\n\n" % re.search(rb"reason=([\w-]+)", request)[1]
            for stream, count in zip(streams, copies, strict=True):
                stream.write(chunk(card * count + b"event: beat\n\n"))
            writer.write(b"HTTP/1.1 %d Done\r\nContent-Length: 0\r\n\r\n" % status)
        with closing(writer):
            await reader.read()

    async def run():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            party = Party(server.sockets[0].getsockname()[1], TABLE, Ledger())
            await connect([party])
            try:
                return await party.roll() is not None, party.ledger.faults()
            finally:
                disconnect([party])

    return asyncio.run(run())


def test_a_roll_counts_when_every_viewer_has_it():
    assert roll_once([1, 1, 1]) == (True, 0)


def test_a_doubled_card_is_a_fault():
    assert roll_once([1, 2, 1]) == (True, 1)


@pytest.mark.parametrize(("copies", "faults"), [([1, 0, 1], 1), ([2, 0, 1], 2)])
def test_a_roll_that_misses_a_viewer_does_not_count(monkeypatch, copies, faults):
    monkeypatch.setattr(phones, "PATIENCE", 1)
    assert roll_once(copies) == (False, faults)


def test_a_refused_roll_stops_the_run():
    with pytest.raises(Unexpected, match="429"):
        roll_once([1, 1, 1], status=429)


def test_a_card_at_the_wrong_table_is_a_fault():
    async def run():
        ledger = Ledger()
        mark = ledger.new_mark()
        ledger.expect(mark, ["ana"])
        card = mark.encode()
        ledger.heard("ana", card)
        ledger.heard("stranger", card)
        return ledger.faults()

    assert asyncio.run(run()) == 1


def test_a_move_does_not_count_while_a_board_lacks_its_part(monkeypatch):
    monkeypatch.setattr(phones, "PATIENCE", 0.05)

    async def run():
        party = Party(0, TABLE, Ledger())
        for player in party.players:
            player.hear(b'event: parts\ndata: <div id="part-call-c">Roll</div>')
        seconds = await party.move(asyncio.sleep(0), None, lambda phone: phone.board.part("call", "c"))
        return seconds, party.ledger.faults()

    assert asyncio.run(run()) == (None, 1)


def test_a_board_follows_its_rows_and_the_parts_that_go():
    board = Board()
    board.replace(
        b'<div id="part-call-c"><li id="row-c-a">/c/answer/a/</li><li id="row-c-b">/c/answer/b/</li></div>'
    )
    board.update(b'<li id="row-c-a">Rolled</li>')
    assert (board.asks("c", "a"), board.asks("c", "b")) == (False, True)
    board.update(b'<i id="part-call-c" data-gone></i>')
    assert (board.names("call"), board.asks("c", "b")) == ([], False)


def test_events_are_whole_wherever_the_stream_is_cut():
    stream = b"event: a\ndata: 1\n\nevent: b\ndata: 2\n\n"
    for cut in range(len(stream)):
        heard = []
        feed = Events(heard.append)
        feed(stream[:cut])
        feed(stream[cut:])
        assert heard == [b"event: a\ndata: 1", b"event: b\ndata: 2"]
