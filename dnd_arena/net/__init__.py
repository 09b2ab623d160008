"""Online tactics: the protocol, the server and the client. docs/online.rst describes the wire."""
