from tests.modes.tactics.online.fixtures import network_fixture  # noqa: F401
