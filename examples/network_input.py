"""Prepares a video decoder's frames for a neural network, and saves the tensor as input.npy.

    python examples/network_input.py [photograph.jpg ...]

The photographs stand in for decoded frames, which are I420. These go up at a byte and a half for each pixel, and
are converted, letterboxed, normalised and laid out as NCHW on the device.
"""

import sys
from pathlib import Path

import numpy as np

import lucidcv as cv

SIZE = (416, 416)
# ImageNet's statistics, for red, green and blue from 0 to 255.
MEAN = (123.675, 116.28, 103.53)
DEVIATION = (58.395, 57.12, 57.375)


def prepare(frames: list[np.ndarray]) -> cv.UMat:
    options = cv.dnn.Image2BlobParams()
    options.size, options.paddingmode, options.swapRB = SIZE, cv.dnn.DNN_PMODE_LETTERBOX, True
    options.mean, options.scalefactor = MEAN, tuple(1 / part for part in DEVIATION)

    uploaded = [cv.UMat(frame) for frame in frames]
    images = [cv.cvtColor(frame, cv.COLOR_YUV2BGR_I420) for frame in uploaded]
    return cv.dnn.blobFromImagesWithParams(images, param=options)


def as_decoded(path: str) -> np.ndarray:
    photo = cv.imread(path)
    if photo is None:
        sys.exit(f"{path} is not an image that cv2 can read")
    rows, cols = (side // 2 * 2 for side in photo.shape[:2])
    return cv.cvtColor(photo[:rows, :cols], cv.COLOR_BGR2YUV_I420)


if __name__ == "__main__":
    paths = sys.argv[1:] or sorted(map(str, Path(__file__).parent.glob("photos/*.jpg")))
    tensor = prepare([as_decoded(path) for path in paths]).get()
    np.save("input.npy", tensor)
    print(f"wrote input.npy: {tensor.dtype} {tensor.shape}")
