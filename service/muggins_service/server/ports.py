"""Choosing a port for a server that another process will run."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def reserved_port() -> Iterator[int]:
    """A loopback port that is given to nobody else, before its server starts or while it restarts.

    Linux never picks a port that is bound. It still lets a server listen there, if both sockets
    have SO_REUSEADDR and this one does not listen.
    """
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        if sys.platform != "linux":
            holder.close()  # Elsewhere it would keep the server out too.
        yield port
