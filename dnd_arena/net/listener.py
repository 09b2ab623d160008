"""The server's listening socket, which never accepts more connections than the process can hold."""

import errno
import socket
from collections.abc import Callable
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted

_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


class Listener(socket.socket):
    """With `capacity` sockets open, it calls `make_room` and leaves the newcomer in the queue.

    asyncio alone accepts until it runs out of files, and then logs a traceback for every try.
    """

    def __init__(self, host: str, port: int, capacity: int, make_room: Callable[[], None]) -> None:
        bound = _bind(host, port)
        # asyncio sends small messages without delay only on a socket that is marked as TCP.
        super().__init__(bound.family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())
        self._capacity, self._make_room = capacity, make_room
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        if len(self._accepted) >= self._capacity:
            self._accepted = [sock for sock in self._accepted if sock.fileno() >= 0]
        if len(self._accepted) < self._capacity:
            try:
                sock, address = super().accept()
            except OSError as error:
                if error.errno not in _OUT_OF_RESOURCES:
                    # Nobody is there, or the newcomer's connection has already failed.
                    raise BlockingIOError from None
            else:
                self._accepted.append(sock)
                return sock, address
        self._make_room()
        raise BlockingIOError


def _bind(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip().strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, place = min(found, key=lambda info: info[0] != socket.AF_INET)
        return socket.create_server(place, family=family, backlog=socket.SOMAXCONN)
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"port {port} is in use; stop what uses it, or choose another port"
        elif number == errno.EACCES:
            message = f"port {port} is not open to this user; choose one from 1024 up"
        else:
            message = f"cannot listen on {quoted(host)}; give an address of this machine"
        raise InputError(message) from None
