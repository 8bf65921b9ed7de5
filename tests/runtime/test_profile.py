import json
import threading

import numpy as np
import pytest

import lucidcv as cv
from lucidcv.runtime import current_device


@pytest.fixture
def profile(monkeypatch):
    monkeypatch.setattr(current_device(), "shares_host_memory", False)  # else cv2 reads the buffer in place
    pixels = np.ones((32, 64), np.uint8)
    with cv.profile() as profile:
        image = cv.UMat(pixels)
        for _ in range(2):
            doubled = cv.add(image, image)
        cv.boundingRect(doubled)
        cv.add(pixels, pixels)
    return profile


def test_a_row_for_each_call(profile):
    device = current_device().name
    rows = [(call.name, call.where, len(call.launches), call.uploaded, call.downloaded) for call in profile.calls]
    assert rows == [
        ("upload", device, 0, 2048, 0),
        ("add", device, 1, 0, 0),
        ("add", device, 1, 0, 0),
        ("boundingRect", "host", 0, 0, 2048),
        ("add", device, 1, 4096, 2048),
    ]
    assert profile.calls[2].builds == 0
    assert profile.calls[2].kernel_seconds > 0


def test_the_table(profile):
    header, *rows = str(profile).splitlines()
    assert header.split("  ")[0] == "call"
    assert len(rows) == 5
    assert "passed through to cv2" in rows[3]
    assert "4,096" in rows[4]


def test_the_chrome_trace(profile, tmp_path):
    profile.export_chrome_trace(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert sum(event["cat"] == "kernel" for event in events) == 3
    assert all(event["ph"] == "X" and event["dur"] >= 0 for event in events)
    with pytest.raises(cv.error, match="cannot write"):
        profile.export_chrome_trace(tmp_path / "missing" / "trace.json")


def test_other_threads_stay_out():
    with cv.profile() as profile:
        worker = threading.Thread(target=cv.UMat, args=(np.ones(3),))
        worker.start()
        worker.join()
    assert profile.calls == []
