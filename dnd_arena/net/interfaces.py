"""This machine's addresses, for a host to pass on to a friend."""

import socket
import sys
from contextlib import suppress
from functools import cache

_SIOCGIFADDR = 0x8915


@cache
def own_addresses() -> list[str]:
    """Its IPv4 addresses beyond loopback, or else its name."""
    found = []
    if sys.platform == "linux":  # where the machine's own name usually resolves to loopback
        import fcntl

        with suppress(OSError), socket.socket() as probe:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(probe, _SIOCGIFADDR, name.encode().ljust(40, b"\0"))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError, UnicodeError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return [host for host in found if not host.startswith("127.")] or [socket.gethostname()]
