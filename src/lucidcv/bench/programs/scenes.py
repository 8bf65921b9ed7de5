"""The programs' inputs, made from the photograph with a known motion, depth or skew for them to find."""

from __future__ import annotations

import numpy as np

from ...types import HostArray
from ..libraries import host_cv2
from ..photograph import photograph
from .program import Inputs, Size

#: How far the camera has moved in each frame of a pan, across and down.
PAN = ((0, 0), (5, 2), (8, 7), (14, 3))
#: The disparities of a stereo pair's top and bottom rows, as of a floor that comes towards the cameras.
FAR, NEAR = 16, 80
#: How far each page is turned, in degrees.
SKEWS = (3.0, -2.0, 1.5, -4.0)
#: How many things cross a street scene.
WALKERS = 5

# A walker must cover a place for under a tenth of the time, or MOG2 takes it into the background.
_STREET_FRAMES = 12
_DETECTIONS = 20
_TEMPLATE_SIDE = 128
_BATCH = 32
_SENSOR_NOISE, _SCANNER_NOISE = 2, 8
_SENTENCE = "The quick brown fox jumps over the lazy dog, and then packs my box with five dozen liquor jugs. "


def street(size: Size) -> Inputs:
    """A fixed camera. The first frame is empty, and in the others bright patches move across, each in its lane."""
    cols, rows = size
    scene = _scene(size) // 2
    step, lane = cols // _STREET_FRAMES, rows // WALKERS
    walker = _scene((step * 3 // 4, lane * 2 // 3)) // 4 + 192
    frames = [scene.copy() for _ in range(_STREET_FRAMES)]
    for number, frame in enumerate(frames[1:]):
        for index in range(WALKERS):
            top, left = index * lane + lane // 6, (number + 5 * index) % _STREET_FRAMES * step
            frame[top : top + walker.shape[0], left : left + walker.shape[1]] = walker
    return Inputs([[_noisy(frame, seed)] for seed, frame in enumerate(frames)])


def detections(size: Size) -> Inputs:
    """Frames, each with a detector's boxes and their labels."""
    rng, half = np.random.default_rng(0), np.array(size) // 2

    def detection(number: int) -> tuple[list[int], str]:
        box = [*rng.integers(0, half * 3 // 2).tolist(), *rng.integers(half // 8, half // 2).tolist()]
        return box, f"object {number}: {rng.random():.2f}"

    return Inputs([[frame, [detection(number) for number in range(_DETECTIONS)]] for frame in _pan(size)])


def panned_pairs(size: Size) -> Inputs:
    """Each frame of a pan, and the next."""
    frames = _pan(size)
    return Inputs(list(zip(frames, frames[1:] + frames[:1], strict=True)))


def panned_float_pairs(size: Size) -> Inputs:
    return Inputs([[_gray(frame).astype(np.float32) for frame in pair] for pair in panned_pairs(size).turns])


def pan_with_template(size: Size) -> Inputs:
    """The frames of a pan, and a patch from the middle of the first."""
    frames = _pan(size)
    left, top = ((side - _TEMPLATE_SIDE) // 2 for side in size)
    template = frames[0][top : top + _TEMPLATE_SIDE, left : left + _TEMPLATE_SIDE].copy()
    return Inputs([[frame] for frame in frames], [template])


def stereo_pairs(size: Size) -> Inputs:
    """Views of two cameras that are rolled against each other, and the maps that rectify each."""
    cv2, (cols, rows) = host_cv2(), size
    camera = np.array([[cols, 0, cols / 2], [0, cols, rows / 2], [0, 0, 1]])
    rolls = [cv2.Rodrigues(np.radians([0, 0, degrees]))[0] for degrees in (0.7, -1.1)]
    maps = [cv2.initUndistortRectifyMap(camera, None, roll, camera, size, cv2.CV_32FC1) for roll in rolls]
    baselines = np.eye(3), np.array([[1, (NEAR - FAR) / rows, FAR], [0, 1, 0], [0, 0, 1]])
    views = [shift @ camera @ roll @ np.linalg.inv(camera) for shift, roll in zip(baselines, rolls, strict=True)]
    pairs = [[_seen_through(view, frame, seed) for seed, view in enumerate(views)] for frame in _pan(size)]
    return Inputs(pairs, [*maps[0], *maps[1]])


def viewpoint(size: Size, number: int) -> HostArray:
    """The homography from the second view of a pair to the first."""
    corners = corners_of(size)
    moved = corners + np.random.default_rng(number).uniform(-0.06, 0.06, (4, 2)) * size
    return host_cv2().getPerspectiveTransform(corners, moved.astype(np.float32))


def two_viewpoints(size: Size) -> Inputs:
    pairs = [[frame, _seen_through(viewpoint(size, number), frame, number)] for number, frame in enumerate(_pan(size))]
    return Inputs(pairs, [size])


def photographs(size: Size) -> Inputs:
    """Two batches, in which no two photographs are alike."""
    scene = _scene(size)
    every = [np.roll(scene, 11 * number, axis=1) for number in range(2 * _BATCH)]
    return Inputs([every[:_BATCH], every[_BATCH:]])


def pages(size: Size) -> Inputs:
    """Noisy gray scans of a page of ruled text with a picture, each a little askew."""
    cv2, (cols, rows) = host_cv2(), size
    paper, ink, margin, line_height = 225, 40, cols // 16, 45
    page = np.full((rows, cols), paper, np.uint8)
    for number, baseline in enumerate(range(margin, rows - margin // 2, line_height)):
        cv2.putText(page, (_SENTENCE * 3)[7 * number % 90 :], (margin, baseline), cv2.FONT_HERSHEY_SIMPLEX, 0.9, ink, 2)
        cv2.line(page, (margin, baseline + 12), (cols, baseline + 12), ink, 2)
    page[:, -margin:] = paper
    page[-rows // 3 :, -cols // 3 :] = _gray(_scene(page[-rows // 3 :, -cols // 3 :].shape[::-1]))
    turns = [cv2.getRotationMatrix2D((cols / 2, rows / 2), -skew, 1) for skew in SKEWS]
    scans = [cv2.warpAffine(page, turn, size, borderValue=paper) for turn in turns]
    return Inputs([[_noisy(scan, seed, _SCANNER_NOISE)] for seed, scan in enumerate(scans)], [size])


def corners_of(size: Size) -> HostArray:
    cols, rows = size
    return np.array([(0, 0), (cols, 0), (cols, rows), (0, rows)], np.float32)


def _scene(size: tuple[int, ...]) -> HostArray:
    """The photograph at any size. Tiles of it would be sharper, but would match each other."""
    cv2 = host_cv2()
    return cv2.resize(photograph(), size, interpolation=cv2.INTER_CUBIC)


def _pan(size: Size) -> list[HostArray]:
    (cols, rows), reach = size, int(np.max(PAN))
    scene = _scene((cols + reach, rows + reach))
    return [_noisy(scene[top : top + rows, left : left + cols], seed) for seed, (left, top) in enumerate(PAN)]


def _seen_through(homography: HostArray, frame: HostArray, seed: int) -> HostArray:
    """The view whose pixels `homography` sends to those of `frame`."""
    cv2 = host_cv2()
    view = cv2.warpPerspective(frame, homography, frame.shape[1::-1], flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
    return _noisy(view, len(PAN) + seed)


def _gray(image: HostArray) -> HostArray:
    cv2 = host_cv2()
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def _noisy(image: HostArray, seed: int, deviation: float = _SENSOR_NOISE) -> HostArray:
    noise = np.random.default_rng(seed).standard_normal(image.shape, np.float32)
    return np.clip(image + deviation * noise + 0.5, 0, 255).astype(np.uint8)
