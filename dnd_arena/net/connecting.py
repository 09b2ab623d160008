"""Opening a websocket to a server, and saying in plain words why it failed."""

import logging
import socket
import ssl

from websockets.asyncio.client import connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxy,
    InvalidStatus,
    ProxyError,
    WebSocketException,
)
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from dnd_arena.core.text import single_line
from dnd_arena.net.address import Address
from dnd_arena.net.limits import PING_SECONDS

ANSWER_SECONDS = 10
# websockets raises ImportError for a SOCKS proxy, if python-socks is not installed.
FAULTS = (OSError, EOFError, ValueError, ImportError, WebSocketException)

_log = logging.getLogger(__name__)
_log.disabled = True  # the player gets `explain` instead


class _ConnectWithoutRedirects(connect):
    """A seat's token goes only to the server that the player named."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


def proxy_for(address: Address) -> str | None:
    """Return the URL of the proxy to use for this server, if any."""
    # `websockets` would send even a game hosted on this machine through the proxy.
    return None if address.is_private else get_proxy(parse_uri(address.url))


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
    """Put one of FAULTS into a sentence for the player."""
    reached_the_server = isinstance(error, ConnectionClosed | InvalidStatus)
    if (proxy := proxy_for(address)) and not reached_the_server:
        # Only the library knows whether the proxy or the server failed, so it is quoted.
        place = proxy.rpartition("@")[2].rpartition("://")[2].rstrip("/")  # without any password
        return single_line(
            f"cannot reach {address} through the proxy {place}: {_library_words(error)}"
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


def _library_words(error: Exception) -> str:
    match error:
        case InvalidProxy():  # its full text has the proxy's password
            return f"{error.msg}; a proxy's address is like http://HOST:PORT"
        case ssl.SSLCertVerificationError():
            return f"a certificate is not trusted: {error.verify_message}"
        case OSError(strerror=str(text)):
            return text
        case ProxyError(__cause__=Exception() as cause):  # the SOCKS library's own error
            return str(cause)[:200]
    return str(error)[:200] or "no answer came"
