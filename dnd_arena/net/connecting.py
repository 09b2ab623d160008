"""Opening a websocket to a server, and saying in plain words why it failed."""

import logging
import socket
import ssl

from websockets.asyncio.client import connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxy,
    InvalidProxyStatus,
    InvalidStatus,
    ProxyError,
    WebSocketException,
)

from dnd_arena.core.text import single_line
from dnd_arena.net.address import Address
from dnd_arena.net.limits import PING_SECONDS
from dnd_arena.net.proxy import proxy_for, shown_proxy

ANSWER_SECONDS = 10
# websockets raises ImportError for a SOCKS proxy, if python-socks is not installed.
FAULTS = (OSError, EOFError, ValueError, ImportError, WebSocketException)

_log = logging.getLogger(__name__)
_log.disabled = True  # the player gets `explain` instead


class _ConnectWithoutRedirects(connect):
    """A seat's token goes only to the server that the player named."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


def connect_to(address: Address) -> connect:
    return _ConnectWithoutRedirects(
        address.url,
        proxy=proxy_for(address),
        compression=None,
        open_timeout=ANSWER_SECONDS,
        ping_interval=PING_SECONDS,
        ping_timeout=PING_SECONDS,
        close_timeout=1,
        logger=_log,
    )


def explain(error: Exception, address: Address) -> str:
    """One of FAULTS, as a message for the player."""
    if (proxy := proxy_for(address)) and (fault := _proxy_fault(error)):
        return (
            f"cannot reach {address} through the proxy {single_line(shown_proxy(proxy))}: {fault}; "
            f"to go without it, add {address.host} to no_proxy"
        )
    match error:
        case ConnectionRefusedError():
            return f"no server is running at {address}; check the address, or run dnd-arena serve"
        case socket.gaierror():
            return f"cannot find a machine called {address.host}; check the address"
        case TimeoutError():
            return f"nothing answers at {address}; check the address, and any firewall on the way"
        case ssl.SSLCertVerificationError():
            return (
                f"the certificate of {address} is not trusted: {single_line(error.verify_message)}"
            )
        case ssl.SSLError() | ConnectionResetError() if address.secure:
            return f"no secure connection to {address}; if it has no TLS proxy, use ws://"
        case ConnectionClosed() | ConnectionResetError():
            return f"the connection to {address} was lost"
        case InvalidStatus() if error.response.status_code not in range(300, 400):  # not a redirect
            return f"no game server answers at {address} (HTTP {error.response.status_code})"
        case OSError():
            cause = single_line(error.strerror or "no server answers there")
            return f"cannot reach {address}: {cause}"
    return f"what answers at {address} is not a dnd-arena server"


def _proxy_fault(error: Exception) -> str:
    match error:
        case InvalidProxyStatus():
            return f"it answers HTTP {error.response.status_code}"
        case InvalidProxy() | ValueError() if not isinstance(error, ssl.SSLError):
            return "that is not a proxy's address"
        case ImportError():
            return "a SOCKS proxy needs the python-socks package"
        case ProxyError() | TimeoutError() | ConnectionRefusedError() | socket.gaierror():
            return "it does not answer"
    return ""
