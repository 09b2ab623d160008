"""Which web pages may connect. A browser lets any page that it shows try any server."""

import re
from collections.abc import Collection
from ipaddress import ip_address

from websockets.datastructures import Headers

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted

_ORIGIN = re.compile(r"(https?)://(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(?::(\d{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}


def clean_origin(text: str) -> str:
    """An origin as a browser sends it."""
    if not (found := _ORIGIN.fullmatch(text.strip().lower())):
        raise InputError(f"{quoted(text)} is not an origin; give one such as https://example.org")
    scheme, host, port = found.groups()
    return f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")


def origin_is_allowed(headers: Headers, allowed: Collection[str]) -> bool:
    hosts = [host.lower() for host in headers.get_all("Host")]
    return all(
        origin in allowed or _is_the_server_itself(origin, hosts)
        for origin in map(str.lower, headers.get_all("Origin"))
    )


def _is_the_server_itself(origin: str, hosts: list[str]) -> bool:
    """Some websocket libraries give the server as their origin, where no page can come from.

    That proves nothing of a name, which a page's owner can point at this machine.
    """
    found = _ORIGIN.fullmatch(origin)
    if found is None or hosts != [origin.partition("://")[2]]:
        return False
    try:
        ip_address(found[2].strip("[]"))
    except ValueError:
        return found[2] == "localhost"
    return True
