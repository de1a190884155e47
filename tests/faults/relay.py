"""A TCP relay on loopback that can lose replies: the balancer, and the way to Redis."""

import asyncio

REPLIES_DROPPED = 20
_SHARE_DROPPED = 0.25


class Relay:
    """Gives each connection to any of `ports` that is listening."""

    def __init__(self, ports, random):
        self.ports, self.random = ports, random
        self._to_drop = 0
        self._connecting = set()

    async def start(self):
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Caller(self), "127.0.0.1", 0, backlog=1024)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def close(self):
        self._server.close()

    async def drop_replies(self, count):
        """Cut that many connections just as a reply comes, so after the work has been done."""
        self._to_drop = count
        async with asyncio.timeout(60):
            while self._to_drop:
                await asyncio.sleep(0.02)

    def takes_reply(self):
        if not self._to_drop or self.random.random() >= _SHARE_DROPPED:
            return False
        self._to_drop -= 1
        return True

    def put_through(self, caller):
        task = asyncio.create_task(self._connect(caller))
        self._connecting.add(task)
        task.add_done_callback(self._connecting.discard)

    async def _connect(self, caller):
        loop, ports = asyncio.get_running_loop(), self.ports
        for port in self.random.sample(ports, len(ports)):
            try:
                await loop.create_connection(lambda: _Callee(self, caller), "127.0.0.1", port)
            except OSError:
                continue
            return
        caller.transport.close()


class _End(asyncio.Protocol):
    def __init__(self, relay, other=None):
        self.relay, self.other = relay, other

    def data_received(self, data):
        if not self.other.transport.is_closing():
            self.other.transport.write(data)

    def connection_lost(self, error):
        if self.other:
            self.other.transport.close()
            self.other = None


class _Caller(_End):
    def connection_made(self, transport):
        self.transport = transport
        transport.pause_reading()
        self.relay.put_through(self)


class _Callee(_End):
    def connection_made(self, transport):
        self.transport, self.other.other = transport, self
        if self.other.transport.is_closing():
            transport.close()
        self.other.transport.resume_reading()

    def data_received(self, data):
        if self.relay.takes_reply():
            self.transport.close()
        else:
            super().data_received(data)
