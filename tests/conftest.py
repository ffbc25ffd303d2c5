import os

import pytest
from hypothesis import HealthCheck, settings

# For a test that loads ONNX Runtime before the engine has said so.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

pytest_plugins = [
    "support.browser",
    "support.grouping",
    "support.site",
    "support.exports",
    "support.lms",
    "support.firefox",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_lesson_from_outside(monkeypatch):
    monkeypatch.delenv("COSTBOWL_LESSON", raising=False)
