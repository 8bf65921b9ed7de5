import cv2
import numpy as np
import pytest


@pytest.fixture(scope="session")
def gray(photograph):
    image = cv2.cvtColor(photograph, cv2.COLOR_BGR2GRAY)
    image.flags.writeable = False
    return image


@pytest.fixture
def disc(gray):
    """A mask whose value is not 255."""
    return cv2.circle(np.zeros_like(gray), (400, 250), 200, 3, -1)
