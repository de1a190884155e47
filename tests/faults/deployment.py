"""Instances on one Redis behind a balancer, and the faults that can befall them."""

import asyncio
import time
from itertools import cycle

from tests.support.processes import RedisServer, Server, is_running, wait_for

from .relay import Relay

_WORKERS = 2
_REPLIES_DROPPED = 20


class Deployment:
    """Work on processes is done in threads, so that the relays and the clients go on."""

    def __init__(self, folder, random):
        self.folder, self.random = folder, random
        self.redis, self.servers, self._relays, self._logs = None, [], [], []
        self.faults = {
            "worker killed": self._in_thread(self._kill_worker),
            "Redis killed": self._in_thread(self._kill_redis),
            "instance restarted": self._in_thread(lambda: self._restart(Server.stop)),
            "instance killed": self._in_thread(lambda: self._restart(Server.kill)),
            "Redis replies dropped": lambda: self.to_redis.drop_replies(_REPLIES_DROPPED),
            "HTTP replies dropped": lambda: self.balancer.drop_replies(_REPLIES_DROPPED),
        }

    async def start(self, instances):
        self.redis = RedisServer(self._subfolder("redis"), "--appendfsync", "always")
        self.to_redis = await self._relay([self.redis.port])
        for number in range(instances):
            await asyncio.to_thread(self._add_server, self._subfolder(f"instance-{number}"))
        self._in_turn = cycle(self.servers)
        self.balancer = await self._relay([each.api.http.base_url.port for each in self.servers])

    def close(self):
        for each in self._relays:
            each.close()
        for each in filter(None, [*self.servers, self.redis]):
            each.kill()

    def tracebacks(self):
        logs = [*self._logs, *(server.log for server in self.servers)]
        return [log[log.index("Traceback") :][:3000] for log in logs if "Traceback" in log]

    def _subfolder(self, name):
        (self.folder / name).mkdir()
        return self.folder / name

    async def _relay(self, ports):
        self._relays.append(await Relay(ports, self.random).start())
        return self._relays[-1]

    def _add_server(self, folder):
        url = f"redis://127.0.0.1:{self.to_redis.port}/0"
        self.servers.append(Server(folder, redis_url=url, workers=_WORKERS, access_log="off"))

    @staticmethod
    def _in_thread(work):
        return lambda: asyncio.to_thread(work)

    def _kill_worker(self):
        server = self.random.choice(self.servers)
        # The oldest, since a newer one may not be serving yet.
        worker = min(wait_for(server.workers), key=lambda each: each.create_time())
        worker.kill()
        wait_for(lambda: not is_running(worker) and len(server.workers()) == _WORKERS)

    def _kill_redis(self):
        self.redis.kill()
        time.sleep(self.random.uniform(0, 0.5))
        self.redis.start()

    def _restart(self, end):
        server = next(self._in_turn)
        end(server)
        self._logs.append(server.log)
        server.start()
