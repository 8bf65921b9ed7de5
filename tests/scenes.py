"""Matches and photographs of scenes whose geometry is known."""

from typing import NamedTuple

import cv2
import numpy as np

SIZE = (1600, 1200)
CAMERA = np.array([[1400.0, 0, 800], [0, 1400, 600], [0, 0, 1]])


class TwoViews(NamedTuple):
    points: list
    matches: np.ndarray
    is_true: np.ndarray
    #: The true matches' points without their noise.
    exact: list
    essential: np.ndarray


def two_views(count, wrong=0.3, on_plane=0.0, seed=0, noise=0.5, motion=(1.0, 0.1, 0.2), second_camera=CAMERA):
    """`count` matches, of which the share `wrong` is random. The second picture's points are shuffled."""
    rng = np.random.default_rng(seed)
    rays = np.column_stack([rng.uniform(0, SIZE, (count, 2)), np.ones(count)]) @ np.linalg.inv(CAMERA).T
    depths = np.where(rng.random(count) < on_plane, 6 / (rays @ (0.3, 0.1, 1)), rng.uniform(3, 10, count))
    turn, world = cv2.Rodrigues(rng.normal((0, -0.15, 0), 0.04))[0], rays * depths[:, None]
    exact = [p[:, :2] / p[:, 2:] for p in (world @ CAMERA.T, (world @ turn.T + motion) @ second_camera.T)]
    first, second = (p + rng.normal(0, noise, p.shape) for p in exact)
    is_true = rng.permutation(count) >= wrong * count
    second[~is_true] = rng.uniform(0, SIZE, (np.count_nonzero(~is_true), 2))
    order = rng.permutation(count)
    matches = np.column_stack([np.arange(count), order.argsort()])
    essential = np.cross(motion, turn.T).T
    return TwoViews([first, second[order]], matches, is_true, [p[is_true] for p in exact], essential)


def render_yard(textures, count, size=(640, 480), focal=600.0, seed=0):
    """Gray photographs from an arc around a yard of boards, each of which bears one of the textures."""
    rng = np.random.default_rng(seed)
    # Each board is a corner and two edges. The first two are the back wall and the ground.
    boards = [((-7, -5, 3), (14, 0, 0), (0, 7, 0)), ((-7, 2, 3), (14, 0, 0), (0, 0, -8))]
    for x in np.linspace(-3.8, 1.8, len(textures) - 2):
        angle, top = rng.uniform(-0.6, 0.6), rng.uniform(-2.5, 0)
        boards.append(((x, top, rng.uniform(-1.5, 1.5)), (2 * np.cos(angle), 0, 2 * np.sin(angle)), (0, 2, 0)))
    width, height = 2 * size[0], 2 * size[1]  # halved at the end, against aliasing
    camera = np.array([[2 * focal, 0, (width - 1) / 2], [0, 2 * focal, (height - 1) / 2], [0, 0, 1]])
    xs, ys = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    for angle in np.linspace(-0.45, 0.45, count):
        turn = cv2.Rodrigues(np.array([rng.uniform(0.05, 0.25), angle, rng.normal(0, 0.03)]))[0]
        picture, nearest = np.full((height, width), 128, np.uint8), np.zeros((height, width), np.float32)
        for texture, (corner, across, down) in zip(textures, boards, strict=True):
            edges = np.column_stack([np.divide(across, texture.shape[1]), np.divide(down, texture.shape[0]), corner])
            warp = camera @ (turn @ edges + np.outer((0, 0, 9), (0, 0, 1)))
            a, b, c = np.linalg.inv(warp)[2].tolist()
            nearness = a * xs + b * ys + c
            covers = cv2.warpPerspective(np.ones_like(texture), warp, (width, height), flags=cv2.INTER_NEAREST)
            shows = (covers > 0) & (nearness > nearest)
            warped = cv2.warpPerspective(texture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
            picture[shows], nearest[shows] = warped[shows], nearness[shows]
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA) * rng.uniform(0.85, 1)
        yield np.clip(small + rng.normal(0, 2, small.shape), 0, 255).astype(np.uint8)
