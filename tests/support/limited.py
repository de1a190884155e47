"""A service with its limits on, behind a trusted proxy so that a test can be any address."""

from itertools import count

from .api import Api
from .processes import RedisServer, Server

API_KEY = "an-operators-key-of-some-length"
_addresses = (f"198.18.{number // 250}.{number % 250 + 1}" for number in count())


class Limited:
    def __init__(self, folder, **settings):
        self.redis = RedisServer(folder)
        settings |= {"rate_limits": "on", "api_keys": API_KEY, "trusted_proxies": "127.0.0.1"}
        self.server = Server(folder, redis_url=self.redis.url, **settings)
        self.operator = Api(self.server.url)
        self.operator.http.headers["X-Api-Key"] = API_KEY

    def newcomer(self):
        """The API as it is to an address that has not been used yet."""
        api = Api(self.server.url)
        api.http.headers["X-Forwarded-For"] = api.address = next(_addresses)
        return api

    def kill(self):
        self.server.kill()
        self.redis.kill()
