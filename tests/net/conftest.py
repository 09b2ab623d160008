from tests.net.fixtures import network_fixture  # noqa: F401
