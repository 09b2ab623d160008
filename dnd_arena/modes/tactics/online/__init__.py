"""Online tactics: the protocol, the server and the client. See docs/protocol.rst."""
