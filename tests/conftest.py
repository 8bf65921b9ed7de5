import os

import pytest

# Set before lucidcv is imported and inherited by child processes, so cv2 is never compared with itself.
os.environ["LUCIDCV_STRICT"] = "1"

import cv2
import numpy as np
from helpers import PHOTOS
from hypothesis import HealthCheck, settings

from lucidcv.dispatch.families import load_all
from lucidcv.runtime import current_device, launcher

load_all()  # many tests are made from the support records
cv2.ocl.setUseOpenCL(False)
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="compare every example at every depth and channel count")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="session")
def photograph():
    """A 741x500 BGR photograph. Read-only, as all tests share it."""
    image = cv2.imread(str(PHOTOS / "left.jpg"))
    image.flags.writeable = False
    return image


@pytest.fixture
def fallback_allowed(monkeypatch):
    """Leaves strict mode, with no warning given yet."""
    monkeypatch.setenv("LUCIDCV_STRICT", "0")
    monkeypatch.setattr("lucidcv.runtime.fallback._warned", set())


@pytest.fixture
def shorten_launches(monkeypatch):
    """A function after which all but the least work is cut into several launches."""

    def shorten():
        monkeypatch.setattr(current_device(), "work_per_launch", 1000)
        monkeypatch.setattr(current_device(), "compute_units", 1)
        launcher._steps.cache_clear()

    yield shorten
    launcher._steps.cache_clear()
