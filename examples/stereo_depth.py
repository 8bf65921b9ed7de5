"""Turns a rectified stereo pair into a picture of its depth.

    python examples/stereo_depth.py [left.jpg right.jpg]

It writes depth.png, in which near things are red, far ones blue, and pixels without a match black. The two photographs
go up once, and only the picture comes down. It also runs with `import cv2 as cv`.
"""

import sys
from pathlib import Path

import numpy as np

import lucidcv as cv

DISPARITIES = 64
BLOCK = 5
#: Disparities come in sixteenths of a pixel.
SCALE = 16


def depth_picture(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    values_in_block = 3 * BLOCK**2
    matcher = cv.StereoSGBM_create(
        numDisparities=DISPARITIES,
        blockSize=BLOCK,
        P1=8 * values_in_block,
        P2=32 * values_in_block,
        uniquenessRatio=10,
        speckleWindowSize=100,
        speckleRange=2,
    )
    disparities = matcher.compute(cv.UMat(left), cv.UMat(right))
    colours = cv.applyColorMap(cv.convertScaleAbs(disparities, alpha=255 / (SCALE * DISPARITIES)), cv.COLORMAP_TURBO)
    return cv.copyTo(colours, cv.compare(disparities, 0, cv.CMP_GE)).get()


def read(path: str | Path) -> np.ndarray:
    if (image := cv.imread(str(path))) is None:
        sys.exit(f"{path} is not an image that cv2 can read")
    return image


if __name__ == "__main__":
    paths = sys.argv[1:] or [Path(__file__).parent / "photos" / name for name in ("left.jpg", "right.jpg")]
    if Path("depth.png").resolve() in [Path(path).resolve() for path in paths]:
        sys.exit("depth.png is where the result goes; rename the photograph")
    pair = [read(path) for path in paths]
    if len(pair) != 2 or pair[0].shape != pair[1].shape or pair[0].shape[1] < 2 * DISPARITIES:
        sys.exit(f"give a left and a right photograph of one size, at least {2 * DISPARITIES} pixels wide")
    if not cv.imwrite("depth.png", depth_picture(*pair)):
        sys.exit("depth.png cannot be written")
    print("wrote depth.png")
