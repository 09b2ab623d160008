"""Server addresses and room names, read from what people type."""

import re
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from msgspec import Struct

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, quoted, whole_number
from dnd_arena.core.text import NAME_LIMIT, single_line

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 7420

_SCHEME_PORTS = {"ws": 80, "wss": 443}
_LOCAL_DOMAINS = (".localhost", ".local", ".lan", ".home.arpa")
_HOST_AND_PORT = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::([^:]*))?", re.IGNORECASE)


class Address(Struct, frozen=True):
    host: str
    port: int
    secure: bool = False
    path: str = ""

    @classmethod
    def of(cls, text: str) -> Self:
        """Read HOST, HOST:PORT, or a ws:// or wss:// address."""
        malformed = InputError(
            f"{quoted(text)} is not an address; "
            f"give HOST:PORT, such as {LOOPBACK}:{DEFAULT_PORT}, or a ws:// or wss:// address"
        )
        text = text.strip()
        try:
            parts = urlsplit(text if "://" in text else f"//{text}")
            found = _HOST_AND_PORT.fullmatch(parts.netloc)
            host = (found[1] or found[2]).encode("idna").decode().lower() if found else ""
        except ValueError:
            raise malformed from None
        path = parts.path + (f"?{parts.query}" if parts.query else "")
        if not found or host.isdecimal() or not re.fullmatch(r"[!-~]*", path) or parts.fragment:
            raise malformed
        scheme = parts.scheme and choose_name("scheme", parts.scheme, _SCHEME_PORTS)
        port = _SCHEME_PORTS.get(scheme, DEFAULT_PORT)
        if found[3] is not None:
            port = whole_number("the port", found[3], 1, 65_535)
        return cls(host, port, scheme == "wss", "" if path == "/" else path)

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self._place}{self.path}"

    @property
    def is_private(self) -> bool:
        """Whether the host is this machine or on a local network, and so not on the internet."""
        try:
            return not ip_address(self.host).is_global
        except ValueError:
            name = self.host.rstrip(".")
            return "." not in name or name.endswith(_LOCAL_DOMAINS)

    @property
    def _place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return self.url if self.secure or self.path else self._place


def clean_room(text: str | None) -> str | None:
    """Return a room's name in lower case, or None for the public queue if it is empty."""
    room = single_line(text or "").lower()
    if len(room) > NAME_LIMIT:
        raise InputError(f"the room's name has {len(room)} characters; the limit is {NAME_LIMIT}")
    return room or None
