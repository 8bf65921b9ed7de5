"""Draws a box around each thing that moves in a video.

    python examples/moving_boxes.py [video.mp4]

It prints the boxes, and writes the frames with them to boxes.avi. Without a video, it watches a ball roll across a
photograph. Each frame goes up once, and only the table of boxes comes down. It also runs with `import cv2 as cv`.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

import lucidcv as cv

LEARNING_RATE = 0.005
SHADOW = 127
FEWEST_PIXELS = 200
GREEN = (0, 255, 0)


def with_boxes(frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    subtractor = cv.createBackgroundSubtractorMOG2()
    disc = cv.getStructuringElement(cv.MORPH_ELLIPSE, (5, 5))
    for number, frame in enumerate(frames):
        foreground = subtractor.apply(cv.UMat(frame), learningRate=LEARNING_RATE)
        _, moved = cv.threshold(foreground, SHADOW, 255, cv.THRESH_BINARY)
        _, _, stats, _ = cv.connectedComponentsWithStats(cv.morphologyEx(moved, cv.MORPH_OPEN, disc))
        # All is new in the first frame. Row 0 is the background.
        for x, y, width, height, area in stats.get()[1:].tolist() if number else []:
            if area >= FEWEST_PIXELS:
                print(f"frame {number}: {width}x{height} at ({x}, {y})")
                cv.rectangle(frame, (x, y, width, height), GREEN, 2)
        yield frame


def video(path: str) -> Iterator[np.ndarray]:
    capture = cv.VideoCapture(path)
    if not capture.isOpened():
        sys.exit(f"{path} is not a video that cv2 can read")
    while (frame := capture.read()[1]) is not None:
        yield frame


def rolling_ball() -> Iterator[np.ndarray]:
    scene = cv.imread(str(Path(__file__).parent / "photos" / "left.jpg"))
    yield scene
    for x in range(100, 700, 100):
        yield cv.circle(scene.copy(), (x, 440), 25, (255, 0, 255), cv.FILLED)


def save(frames: Iterable[np.ndarray], path: str) -> None:
    writer = cv.VideoWriter()
    for frame in frames:
        if not (writer.isOpened() or writer.open(path, cv.VideoWriter_fourcc(*"MJPG"), 25, frame.shape[1::-1])):
            sys.exit(f"{path} cannot be written")
        writer.write(frame)
    writer.release()


if __name__ == "__main__":
    if len(sys.argv) > 1 and Path(sys.argv[1]).resolve() == Path("boxes.avi").resolve():
        sys.exit("boxes.avi is where the result goes; rename the video")
    save(with_boxes(video(sys.argv[1]) if len(sys.argv) > 1 else rolling_ball()), "boxes.avi")
    print("wrote boxes.avi", file=sys.stderr)  # stdout has only the boxes
