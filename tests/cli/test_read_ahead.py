import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import pytest
from collection_helpers import rows
from helpers import run_python
from PIL import Image

from lucidcv.cli.files.access import BadFile
from lucidcv.cli.files.photographs import read_photograph
from lucidcv.cli.read_ahead import MOST_PIXELS_AHEAD, read_ahead

PATIENCE = 20


@pytest.mark.parametrize(("share", "drawn"), [(0, 5), (0.3, 3), (0.6, 1), (7, 1)])
def test_what_is_held_is_bounded(monkeypatch, share, drawn):
    monkeypatch.setattr("os.cpu_count", lambda: 4)
    submitted, submit = [], ThreadPoolExecutor.submit
    monkeypatch.setattr(ThreadPoolExecutor, "submit", lambda *call: submitted.append(1) or submit(*call))
    for number, future in enumerate(read_ahead(range(12), str, lambda _: share * MOST_PIXELS_AHEAD)):
        assert (future.result(), len(submitted)) == (str(number), min(number + drawn, 12))
    assert number == 11


def test_a_warning_is_laid_to_its_own_file_while_both_decode(tmp_path, photograph, monkeypatch, capfd):
    encoded = cv2.imencode(".jpg", photograph)[1].tobytes()
    (tmp_path / "whole.jpg").write_bytes(encoded)
    (tmp_path / "cut.jpg").write_bytes(encoded[: len(encoded) // 2])
    both, imdecode, calls = threading.Barrier(2, timeout=PATIENCE), cv2.imdecode, []

    def together(*arguments):
        calls.append(1)
        if len(calls) > 2:
            return imdecode(*arguments)
        both.wait()
        image = imdecode(*arguments)
        both.wait()
        return image

    monkeypatch.setattr(cv2, "imdecode", together)
    with ThreadPoolExecutor(2) as threads:
        whole, cut = (threads.submit(read_photograph, tmp_path / name) for name in ("whole.jpg", "cut.jpg"))
    assert whole.result().shape == photograph.shape[:2]
    with pytest.raises(BadFile, match="truncated"):
        cut.result()
    assert capfd.readouterr().err == ""


def test_our_messages_show_while_another_thread_decodes(lucidcv_command, photograph):
    Path("set").mkdir()
    Image.fromarray(photograph).save("set/0.tif")
    os.truncate("set/0.tif", 1000)
    for number in (1, 2):
        cv2.imwrite(f"set/{number}.jpg", photograph[100:200, 200 + number : 300])
    code = f"""
        import os, threading, cv2
        from lucidcv.cli import collection, main

        os.cpu_count = lambda: 3
        decoding, said, imdecode, skip = threading.Event(), threading.Event(), cv2.imdecode, collection._skip
        cv2.imdecode = lambda *arguments: (decoding.set(), said.wait({PATIENCE}), imdecode(*arguments))[-1]
        collection._skip = lambda reason: (decoding.wait({PATIENCE}) and skip(reason), said.set())
        main(["match-all", "set", "--features=orb"])
    """
    assert "0.tif: is truncated" in run_python(code).stderr
    assert rows("images", "name") == [("1.jpg",), ("2.jpg",)]
