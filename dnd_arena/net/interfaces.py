"""This machine's addresses, for a host to pass on to a friend."""

import socket
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address

import ifaddr


@cache
def own_addresses() -> list[str]:
    """Its IPv4 addresses that another machine could use, or else its name."""
    found = []
    with suppress(OSError):
        adapters = ifaddr.get_adapters()
        found = [IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return usable or [socket.gethostname()]
