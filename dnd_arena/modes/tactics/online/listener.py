"""Who may connect to a server: as many as it has sockets for, and no unknown web page."""

import errno
import re
import socket
import sys
from collections.abc import Callable, Collection
from ipaddress import ip_address
from typing import Any

from websockets.datastructures import Headers

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted

_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_ORIGIN = re.compile(r"(https?)://(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(?::(\d{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}
_WINDOWS_SELECT_LIMIT = 512
_SPARE_FILES = 32  # for the server's file, the game's save and whatever is being imported


def socket_capacity(wanted: int) -> int:
    """Raise the limit on open files if possible, and return how many of `wanted` sockets fit."""
    files = wanted + _SPARE_FILES
    if sys.platform == "win32":
        files = min(files, _WINDOWS_SELECT_LIMIT)
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < files:
            files = files if hard == resource.RLIM_INFINITY else min(files, hard)
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
            except (OSError, ValueError):
                files = soft
    return max(files - _SPARE_FILES, files // 4)


class Listener(socket.socket):
    """A listening socket that holds at most `capacity` connections.

    When it is full, it calls `make_room` and leaves the newcomer in the queue. asyncio alone would
    accept until it ran out of files, and then log a traceback for every try.
    """

    def __init__(self, host: str, port: int, capacity: int, make_room: Callable[[], None]) -> None:
        bound = _bind(host, port)
        # asyncio sends small messages without delay only on a socket that is marked as TCP.
        super().__init__(bound.family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())
        self._capacity, self._make_room = capacity, make_room
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        """Accepts a connection. When there is no room for one, it makes room for the next try."""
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


def clean_origin(text: str) -> str:
    """Return a site's address in the form of a browser's `Origin` header."""
    if not (found := _ORIGIN.fullmatch(text.strip().lower())):
        raise InputError(f"{quoted(text)} is not an origin; give one such as https://example.org")
    scheme, host, port = found.groups()
    return f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")


def origin_is_allowed(headers: Headers, allowed: Collection[str]) -> bool:
    """Return whether a handshake comes from an allowed site, or from no web page at all.

    A browser lets any page that it shows try any server, so the server must check.
    """
    hosts = [host.lower() for host in headers.get_all("Host")]
    return all(
        origin in allowed or _is_the_server_itself(origin, hosts)
        for origin in map(str.lower, headers.get_all("Origin"))
    )


def _is_the_server_itself(origin: str, hosts: list[str]) -> bool:
    """Return whether the origin is this server's own address, which some libraries send.

    Only an IP address or localhost counts, since a page's owner can point any name at this machine.
    """
    found = _ORIGIN.fullmatch(origin)
    if found is None or hosts != [origin.partition("://")[2]]:
        return False
    try:
        ip_address(found[2].strip("[]"))
    except ValueError:
        return found[2] == "localhost"
    return True
