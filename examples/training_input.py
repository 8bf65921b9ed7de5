"""Makes augmented batches for training a network, and saves the last as batch.npy.

    python examples/training_input.py [photograph.jpg ...]

Only the crops go up. Each step is then one launch for the whole batch, with its own parameters for each image.
"""

import sys
from pathlib import Path

import numpy as np

import lucidcv as cv

BATCH, SIDE = 16, 224
SIZE = (SIDE, SIDE)


def random_crop(photo: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    rows, cols = photo.shape[:2]
    height, width = rng.integers(rows // 2, rows) + 1, rng.integers(cols // 2, cols) + 1
    top, left = rng.integers(rows - height + 1), rng.integers(cols - width + 1)
    return photo[top : top + height, left : left + width]


def augmented(photos: list[np.ndarray], rng: np.random.Generator) -> cv.UMat:
    """An NCHW tensor of red, green and blue from 0 to 1."""
    count = len(photos)
    batch = cv.resize_batch([random_crop(photo, rng) for photo in photos], SIZE, dst=cv.UMat())
    batch = cv.flip(batch, [1 if rng.random() < 0.5 else None for _ in photos])
    turns = [cv.getRotationMatrix2D((SIDE / 2, SIDE / 2), degrees, 1) for degrees in rng.uniform(-15, 15, count)]
    batch = cv.warpAffine(batch, turns, SIZE, borderMode=cv.BORDER_REFLECT_101)
    batch = cv.convertScaleAbs(batch, alpha=rng.uniform(0.7, 1.3, count), beta=rng.uniform(0, 20, count))
    return cv.dnn.blobFromImages(batch, 1 / 255, swapRB=True)


def read(path: str) -> np.ndarray:
    photo = cv.imread(path)
    if photo is None:
        sys.exit(f"{path} is not an image that cv2 can read")
    return photo


if __name__ == "__main__":
    paths = sys.argv[1:] or sorted(map(str, Path(__file__).parent.glob("photos/*.jpg")))
    photos, rng = [read(path) for path in paths], np.random.default_rng(0)
    for _ in range(3):
        tensor = augmented([photos[number] for number in rng.integers(len(photos), size=BATCH)], rng)
        # A training step goes here. On NVIDIA's cards, torch.from_dlpack(cv.ocl.to_cuda(tensor)) stays on the card.
    np.save("batch.npy", tensor.get())
    print(f"wrote batch.npy: {tensor.dtype} {tensor.shape}")
