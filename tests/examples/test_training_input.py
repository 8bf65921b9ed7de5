import runpy
import sys

import cv2
import numpy as np
import pytest
from helpers import ROOT

import lucidcv


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["training_input", *arguments])
    return runpy.run_path(str(ROOT / "examples" / "training_input.py"), run_name="__main__")


def one_by_one(photos, rng, random_crop):
    """The same steps in cv2, from the same random numbers."""
    images = [cv2.resize(random_crop(photo, rng), (224, 224)) for photo in photos]
    images = [cv2.flip(image, 1) if rng.random() < 0.5 else image for image in images]
    draws = [rng.uniform(*bounds, len(photos)) for bounds in ((-15, 15), (0.7, 1.3), (0, 20))]
    for image, degrees, gain, offset in zip(images, *draws, strict=True):
        turn = cv2.getRotationMatrix2D((112, 112), degrees, 1)
        turned = cv2.warpAffine(image, turn, None, borderMode=cv2.BORDER_REFLECT_101)
        yield cv2.dnn.blobFromImage(cv2.convertScaleAbs(turned, alpha=gain, beta=offset), 1 / 255, swapRB=True)[0]


def test_a_batch_is_what_cv2_makes_of_each_image_in_five_launches(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    script = run(monkeypatch)
    assert np.load("batch.npy").shape == (16, 3, 224, 224)

    photos = script["photos"] * 2
    with lucidcv.profile() as profile:
        tensor = script["augmented"](photos, np.random.default_rng(1))
    assert (len(profile.launches), profile.downloaded) == (5, 0)
    assert profile.uploaded < 0.9 * sum(photo.nbytes for photo in photos)
    expected = list(one_by_one(photos, np.random.default_rng(1), script["random_crop"]))
    assert np.abs(tensor.get() - expected).max() < 2.5 / 255  # a warp may differ by 1, which a gain enlarges


def test_a_missing_file_is_explained(monkeypatch):
    with pytest.raises(SystemExit, match=r"missing\.jpg is not"):
        run(monkeypatch, "missing.jpg")
