"""A loopback TCP proxy in front of the test database, to take it away from one bot without stopping it."""

import asyncio
import contextlib
from urllib.parse import urlsplit

from tests.process.host import free_port


class Proxy:
    def __init__(self, url):
        self._target = urlsplit(url)
        self._port = free_port()
        credentials, at, _ = self._target.netloc.rpartition("@")
        self.url = self._target._replace(netloc=f"{credentials}{at}127.0.0.1:{self._port}").geturl()
        self._clients, self._casinos, self._silenced = set(), set(), set()
        self._frozen = False

    async def __aenter__(self):
        await self.listen()
        return self

    async def __aexit__(self, *_):
        self.go_down()

    async def listen(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", self._port)

    def go_down(self):
        """As a restart does: cut every connection, and refuse new ones until `listen`."""
        self._listener.close()
        for side in self._clients | self._casinos:
            side.transport.abort()

    def cut_clients(self):
        """As a break in the network may: the clients lose their connections, and the server is none the wiser."""
        clients, self._clients = self._clients, set()
        for client in clients:
            client.transport.abort()

    def silence(self, *, new_ones_too=False):
        """As a failover does, or with `new_ones_too` a frozen server: connections stay open, and carry nothing."""
        self._silenced |= self._clients
        self._frozen = new_ones_too

    async def _serve(self, from_client, client):
        self._clients.add(client)
        if self._frozen:
            self._silenced.add(client)
        from_server, server = await asyncio.open_connection(self._target.hostname, self._target.port or 5432)
        self._casinos.add(server)

        async def pipe(source, sink):
            with contextlib.suppress(OSError):
                while data := await source.read(1 << 16):
                    if client not in self._silenced:
                        sink.write(data)
            if client in self._clients - self._silenced:
                sink.close()

        await asyncio.gather(pipe(from_client, server), pipe(from_server, client))
