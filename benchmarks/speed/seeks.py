"""How soon two who suit each other hear of their game, among a thousand who are seeking."""

import asyncio
import resource
import time
from collections.abc import AsyncIterator
from statistics import median

from .figures import Figure
from .servers import service
from .wire import Call, Connection

_WAITING, _PAIRS = 1000, 100
_SEEK = {"rated": True, "wait": 25}


async def seeks() -> AsyncIterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with service() as server:
        async with server.client() as client:
            accounts = (
                Call("/v1/players", {"name": f"S{n}x"}) for n in range(_WAITING + 2 * _PAIRS)
            )
            keys = [each["key"] for each in await client.call_all(accounts)]
            links, choosy = [], []
            for key in keys[:_WAITING]:
                links.append(link := await Connection.to(server.port))
                choosy.append(asyncio.create_task(_keep_seeking(link, key)))
                await asyncio.sleep(_SEEK["wait"] / _WAITING)
            pairs = zip(keys[_WAITING::2], keys[_WAITING + 1 :: 2], strict=True)
            delays = [await _pair_up(client.connections, *each) for each in pairs]
            assert not any(each.done() for each in choosy), "someone was paired against their range"
            for each in choosy:
                each.cancel()
            for link in links:
                link.writer.close()
    note = f"the worst of {_PAIRS}; the median is {median(delays):.3f}"
    yield Figure("A pair hears of its game, with 1,000 seeking", max(delays), "s", 1, note)


async def _keep_seeking(link: Connection, key: str) -> None:
    """In the same pool as the pairs, but for an opponent who is not there."""
    while not await link.fetch(Call("/v1/seek", _SEEK | {"min_rating": 2500}, key)):
        pass


async def _pair_up(links: list[Connection], first: str, second: str) -> float:
    """From the second's request until both have their game."""
    waiting = asyncio.create_task(links[0].call(Call("/v1/seek", _SEEK, first)))
    await asyncio.sleep(0.25)
    asked = time.monotonic()
    one, other = await asyncio.gather(waiting, links[1].call(Call("/v1/seek", _SEEK, second)))
    assert one["game"]["id"] == other["game"]["id"]
    return time.monotonic() - asked
