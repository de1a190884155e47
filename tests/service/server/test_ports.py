import socket
import sys
from contextlib import ExitStack

import pytest

from muggins_service.server.ports import reserved_port


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can hold a port for another")
def test_a_reserved_port_is_given_to_nobody_else():
    # Of 20,000 picks, about 250 would land on these ports if they were not held.
    with ExitStack() as held:
        reserved = {held.enter_context(reserved_port()) for _ in range(100)}
        for _ in range(20_000):
            with socket.create_server(("127.0.0.1", 0)) as other:
                assert other.getsockname()[1] not in reserved


def test_a_server_can_listen_on_a_reserved_port_again_and_again():
    with reserved_port() as port:
        for _ in range(2):
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection(("127.0.0.1", port))
            with socket.create_server(("127.0.0.1", port)):
                socket.create_connection(("127.0.0.1", port)).close()
