"""Runs calls in cv2 in another process, as bad input can make cv2 crash, hang or take all memory."""

import copyreg
import faulthandler
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

MOST_SECONDS = 60
MOST_BYTES = 4 << 30


@dataclass(frozen=True)
class Refusal:
    """cv2 gave no answer."""

    reason: str


class IsolatedCv2:
    """The process starts with the first call, and again after it has died."""

    def __init__(self):
        self._process = None

    def answer(self, call):
        """What cv2 gives for a `recorded_calls.Call`, or a `Refusal`."""
        self._process = self._process or _start()
        _send(call, self._process.stdin)
        try:
            return pickle.load(self._process.stdout)
        except EOFError:
            self.close()
            return Refusal("it crashed or hung")

    def close(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None


def _start():
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(sys.path),
        "OPENBLAS_NUM_THREADS": "1",  # each thread reserves memory
        "OPENCV_LOG_LEVEL": "SILENT",
        "MALLOC_PERTURB_": "165",  # so that memory which cv2 leaves unwritten is the same in each run
    }
    command = [sys.executable, "-c", "import isolated_cv2; isolated_cv2.serve()"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
    assert pickle.load(process.stdout) == "ready"  # or a broken helper would pass for a cv2 that refuses everything
    return process


def serve():
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # cv2 may print
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    cv2.setNumThreads(0)
    cv2.ocl.setUseOpenCL(False)
    cv2.match_pairs = _match_pairs
    cv2.resize_batch = _resize_batch
    _send("ready", answers)
    with suppress(EOFError):
        while True:
            call = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
            try:
                answer = call.run(cv2)
            except Exception as failure:
                answer = Refusal(" ".join(str(failure).split()))
            faulthandler.cancel_dump_traceback_later()
            _send(answer, answers)


def _match_pairs(sets, pairs=None, *, norm=cv2.NORM_L2, ratio=None, cross_check=False):
    """The loop over cv2's matcher that lucidcv's function replaces."""
    results = []
    for i, j in combinations(range(len(sets)), 2) if pairs is None else pairs:
        rows = []
        if all(descriptors is not None and np.size(descriptors) for descriptors in (sets[i], sets[j])):
            kept = {match.queryIdx for match in cv2.BFMatcher(norm, cross_check).match(sets[i], sets[j])}
            rows = [row for row in cv2.BFMatcher(norm).knnMatch(sets[i], sets[j], 2) if row and row[0].queryIdx in kept]
        if ratio is not None:
            rows = [row for row in rows if len(row) < 2 or row[0].distance < ratio * row[1].distance]
        results.append(((i, j), [row[0] for row in rows]))
    return results


def _resize_batch(images, dsize, dst=None, interpolation=cv2.INTER_LINEAR):
    """The loop over `resize` that lucidcv's function replaces."""
    resized = [cv2.resize(image, dsize, interpolation=interpolation) for image in images]
    return np.stack([np.atleast_3d(image) for image in resized])


def _keypoint(*fields):
    return cv2.KeyPoint(*fields)


def _match(*fields):
    return cv2.DMatch(*fields)


def _send(value, stream):
    pickler = pickle.Pickler(stream)
    pickler.dispatch_table = {
        **copyreg.dispatch_table,
        cv2.KeyPoint: lambda k: (_keypoint, (*k.pt, k.size, k.angle, k.response, k.octave, k.class_id)),
        cv2.DMatch: lambda m: (_match, (m.queryIdx, m.trainIdx, m.imgIdx, m.distance)),
    }
    pickler.dump(value)
    stream.flush()
