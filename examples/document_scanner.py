"""Turns a photograph of a page into a straight scan in black and white, scan.png.

    python examples/document_scanner.py [photograph.jpg]

The page must be lighter than all around it, and roughly upright. Without a photograph, one is made up. The
pixels stay on the device until the scan is written: only a threshold and the page's corners come down on the
way. The script also runs with `import cv2 as cv`.
"""

import sys
from pathlib import Path

import numpy as np

import lucidcv as cv

SMALLEST_SIDE = 32


def scan(photo: np.ndarray) -> cv.UMat:
    y, x = np.indices(photo.shape[:2], np.float32)
    image, falling, rising = cv.UMat(photo), cv.UMat(x + y), cv.UMat(x - y)

    gray = cv.cvtColor(image, cv.COLOR_BGR2GRAY)
    _, light = cv.threshold(cv.GaussianBlur(gray, (5, 5), 0), 0, 255, cv.THRESH_BINARY | cv.THRESH_OTSU)
    page = cv.morphologyEx(light, cv.MORPH_OPEN, np.ones((9, 9), np.uint8))  # drops glints
    outline = cv.Canny(page, 50, 150)

    # The corners are the points of the outline that lie farthest along the two diagonals.
    _, _, top_left, bottom_right = cv.minMaxLoc(falling, outline)
    _, _, bottom_left, top_right = cv.minMaxLoc(rising, outline)
    corners = np.float32([top_left, top_right, bottom_right, bottom_left])
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    if min(top, right, bottom, left) < SMALLEST_SIDE:
        sys.exit("found no page; photograph it on a darker surface")

    width, height = round(max(top, bottom)), round(max(left, right))
    straighten = cv.getPerspectiveTransform(corners, np.float32([(0, 0), (width, 0), (width, height), (0, height)]))
    straight = cv.warpPerspective(gray, straighten, (width, height))
    return cv.adaptiveThreshold(straight, 255, cv.ADAPTIVE_THRESH_MEAN_C, cv.THRESH_BINARY, 21, 15)


def made_up_photograph() -> np.ndarray:
    page = np.full((400, 300, 3), 235, np.uint8)
    for number, line in enumerate(["Same answers", "as cv2,", "on any", "OpenCL device."]):
        cv.putText(page, line, (30, 90 + 70 * number), cv.FONT_HERSHEY_SIMPLEX, 1, (40, 40, 40), 2)
    desk = cv.imread(str(Path(__file__).parent / "photos" / "left.jpg")) // 3
    corners = np.float32([[(0, 0), (300, 0), (300, 400), (0, 400)], [(250, 50), (510, 80), (520, 460), (190, 430)]])
    pose = cv.getPerspectiveTransform(*corners)
    return cv.warpPerspective(page, pose, desk.shape[1::-1], desk, borderMode=cv.BORDER_TRANSPARENT)


if __name__ == "__main__":
    photo = cv.imread(sys.argv[1]) if len(sys.argv) > 1 else made_up_photograph()
    if photo is None:
        sys.exit(f"{sys.argv[1]} is not an image that cv2 can read")
    cv.imwrite("scan.png", scan(photo))
    print("wrote scan.png")
