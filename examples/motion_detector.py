"""Reports what moves in a video.

    python examples/motion_detector.py [video.mp4]

Without a video, it watches a ball roll across a photograph. Each frame goes up once, and only a count of
pixels comes down, unless something moved. The script also runs with `import cv2 as cv`.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

import lucidcv as cv

LEARNING_RATE = 0.05
LEAST_CHANGE = 25
FEWEST_PIXELS = 200


def watch(frames: Iterable[np.ndarray]) -> None:
    background = None
    disc = cv.getStructuringElement(cv.MORPH_ELLIPSE, (5, 5))
    for number, frame in enumerate(frames):
        gray = cv.GaussianBlur(cv.cvtColor(cv.UMat(frame), cv.COLOR_BGR2GRAY), (11, 11), 0)
        if background is None:
            background = cv.multiply(gray, 1, dtype=cv.CV_32F)
        change = cv.absdiff(gray, cv.convertScaleAbs(background))
        _, moved = cv.threshold(change, LEAST_CHANGE, 255, cv.THRESH_BINARY)
        moved = cv.morphologyEx(moved, cv.MORPH_OPEN, disc)
        cv.accumulateWeighted(gray, background, LEARNING_RATE)

        if cv.countNonZero(moved) >= FEWEST_PIXELS:
            outlines, _ = cv.findContours(moved.get(), cv.RETR_EXTERNAL, cv.CHAIN_APPROX_SIMPLE)
            x, y, width, height = cv.boundingRect(max(outlines, key=cv.contourArea))
            print(f"frame {number}: {width}x{height} pixels moved at ({x}, {y})")


def video(path: str) -> Iterator[np.ndarray]:
    capture = cv.VideoCapture(path)
    if not capture.isOpened():
        sys.exit(f"{path} is not a video that cv2 can read")
    while (frame := capture.read()[1]) is not None:
        yield frame


def rolling_ball() -> Iterator[np.ndarray]:
    scene = cv.imread(str(Path(__file__).parent / "photos" / "left.jpg"))
    yield from [scene] * 3
    for x in range(100, 700, 100):
        yield cv.circle(scene.copy(), (x, 440), 25, (20, 20, 20), cv.FILLED)


if __name__ == "__main__":
    watch(video(sys.argv[1]) if len(sys.argv) > 1 else rolling_ball())
