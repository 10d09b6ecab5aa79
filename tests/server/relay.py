"""Pass connections on an inherited socket to loopback, all from one address, as Docker's proxy does.

Usage: python relay.py DESCRIPTOR FROM_ADDRESS PORT
"""

import asyncio
import socket
import sys
from contextlib import closing


async def pour(reader, writer):
    with closing(writer):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()


async def relay(descriptor, gateway, port):
    async def connect(outer_reader, outer_writer):
        reader, writer = await asyncio.open_connection("127.0.0.1", int(port), local_addr=(gateway, 0))
        await asyncio.gather(pour(outer_reader, writer), pour(reader, outer_writer), return_exceptions=True)

    server = await asyncio.start_server(connect, sock=socket.socket(fileno=int(descriptor)))
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(relay(*sys.argv[1:]))
