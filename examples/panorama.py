"""Stitches overlapping photographs into a panorama.

    python examples/panorama.py one.jpg two.jpg three.jpg --output panorama.jpg

Give them in order, so that each overlaps the next, and taken from one spot. Features, matching, warping and
blending run on the device; cv2 reads and writes the files, and fits each homography to the matches.
"""

import argparse
import sys
from itertools import pairwise

import numpy as np

import lucidcv as cv

FEATURES = 4000
RATIO = 0.8
FEWEST_INLIERS = 20
#: A plane cannot hold views that turn far from it. This bounds the panorama, in multiples of the photographs' area.
LARGEST_SPREAD = 8


def placements(photos: list[cv.UMat], names: list[str]) -> list[np.ndarray]:
    """The homography from each photograph to the middle one."""
    orb, matcher = cv.ORB_create(FEATURES), cv.BFMatcher(cv.NORM_HAMMING)
    features = [orb.detectAndCompute(photo, None) for photo in photos]
    to_first = [np.eye(3)]
    for number, ((known, known_descriptors), (new, new_descriptors)) in enumerate(pairwise(features)):
        partners = matcher.knnMatch(new_descriptors, known_descriptors, k=2).ratio_test(RATIO).indices[:, 0]
        matched = partners >= 0
        inliers = np.zeros(0)
        if matched.sum() >= FEWEST_INLIERS:
            step, inliers = cv.findHomography(new.points[matched], known.points[partners[matched]], cv.RANSAC, 3.0)
        if np.count_nonzero(inliers) < FEWEST_INLIERS:
            sys.exit(f"{names[number]} and {names[number + 1]} have too little in common; each must overlap the next")
        to_first.append(to_first[-1] @ step)
    first_to_middle = np.linalg.inv(to_first[(len(photos) - 1) // 2])
    return [first_to_middle @ homography for homography in to_first]


def canvas(photos: list[cv.UMat], homographies: list[np.ndarray]) -> tuple[np.ndarray, tuple[int, int]]:
    """The shift that brings every photograph into view, and the size that then holds them."""
    corners = []
    for photo, homography in zip(photos, homographies, strict=True):
        bottom, right = np.subtract(photo.shape[:2], 1)
        corners.append(homography @ [[0, right, right, 0], [0, 0, bottom, bottom], [1, 1, 1, 1]])
    x, y, depth = np.hstack(corners)
    points = np.rint([x / depth, y / depth])
    left, top = points.min(axis=1)
    width, height = np.ptp(points, axis=1) + 1
    if depth.min() <= 0 or width * height > LARGEST_SPREAD * sum(photo.size // 3 for photo in photos):
        sys.exit("the photographs span too wide an angle for a flat panorama; use fewer")
    return np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]), (int(width), int(height))


def feather(rows: int, cols: int) -> cv.UMat:
    """Weights that fall towards a photograph's edges, so that seams do not show."""
    down, across = (np.bartlett(length + 2)[1:-1].astype(np.float32) for length in (rows, cols))
    return cv.UMat(np.outer(down, across))


def stitch(photos: list[cv.UMat], names: list[str]) -> cv.UMat:
    homographies = placements(photos, names)
    shift, (width, height) = canvas(photos, homographies)
    colours, weights = cv.UMat(height, width, cv.CV_32FC3, (0,)), cv.UMat(height, width, cv.CV_32FC1, (1e-12,))
    for photo, homography in zip(photos, homographies, strict=True):
        warped = cv.warpPerspective(photo, shift @ homography, (width, height), borderMode=cv.BORDER_REPLICATE)
        weight = cv.warpPerspective(feather(*photo.shape[:2]), shift @ homography, (width, height))
        colours += warped * weight[..., None]
        weights += weight
    return cv.convertScaleAbs(colours / weights[..., None])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photos", nargs="+", metavar="PHOTO")
    parser.add_argument("-o", "--output", default="panorama.jpg")
    arguments = parser.parse_args()
    photos = []
    for name in arguments.photos:
        pixels = cv.imread(name)
        if pixels is None:
            sys.exit(f"{name} is not an image that OpenCV can read")
        photos.append(cv.UMat(pixels))
    panorama = stitch(photos, arguments.photos)
    if not cv.haveImageWriter(arguments.output) or not cv.imwrite(arguments.output, panorama):
        sys.exit(f"{arguments.output} could not be written; check its folder and its extension")
    print(f"{arguments.output}: {panorama.shape[1]}x{panorama.shape[0]}, from {len(photos)} photographs")


if __name__ == "__main__":
    main()
