import os

import pytest
from hypothesis import HealthCheck, settings

# `quick` is seeded, so a failure always repeats. HYPOTHESIS_PROFILE=deep searches at random.
_patient = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, database=None, **_patient)
settings.register_profile("deep", max_examples=2000, derandomize=False, **_patient)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own, never the player's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DND_ARENA_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder
