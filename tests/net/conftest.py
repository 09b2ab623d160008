from tests.net.fixtures import stage_fixture  # noqa: F401
