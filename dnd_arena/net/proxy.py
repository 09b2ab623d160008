"""The proxy through which a client reaches a server that is not local."""

from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass

from dnd_arena.net.address import Address

_LOCAL_DOMAINS = (".localhost", ".local", ".lan", ".home.arpa")


def proxy_for(address: Address) -> str | None:
    """The URL that the proxy variables, or else the system's settings, give for this server."""
    if _is_local(address.host) or proxy_bypass(f"{address.host}:{address.port}"):
        return None
    proxies = getproxies()
    kinds = ("wss", "https", "all") if address.secure else ("ws", "https", "http", "all")
    url = next((proxies[kind].strip() for kind in kinds if kind in proxies), "")
    return (url if "://" in url else f"http://{url}") if url else None


def shown_proxy(url: str) -> str:
    """Its host and port, without any password."""
    return url.partition("://")[2].rpartition("@")[2].rstrip("/")


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        name = host.rstrip(".")
        return "." not in name or name.endswith(_LOCAL_DOMAINS)
