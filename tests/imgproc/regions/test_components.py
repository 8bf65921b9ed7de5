import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv
from lucidcv import UMat
from lucidcv.bench.cases.regions import spiral

WAYS = [(4, cv2.CCL_DEFAULT), (8, cv2.CCL_DEFAULT), (8, cv2.CCL_WU)]


def check(mask, connectivity, algorithm, ltype=cv2.CV_32S):
    ours = lucidcv.connectedComponentsWithStatsWithAlgorithm(UMat(mask), connectivity, ltype, algorithm)
    assert_same(ours, cv2.connectedComponentsWithStatsWithAlgorithm(mask, connectivity, ltype, algorithm))


@pytest.mark.parametrize(("connectivity", "algorithm"), WAYS)
def test_noise_of_any_size_and_density(connectivity, algorithm, rng):
    for shape in [(1, 1), (1, 70), (70, 1), (2, 32), (3, 33), (65, 63), (67, 300), (5, 4200)]:
        for share in (0, 0.1, 0.45, 0.6, 0.95, 1):
            check(rng.integers(1, 256, shape, np.uint8) * (rng.random(shape) < share), connectivity, algorithm)


@pytest.mark.parametrize(("connectivity", "algorithm"), WAYS)
def test_long_paths_and_the_most_runs(connectivity, algorithm):
    board = (np.indices((90, 131)).sum(axis=0) % 2).astype(np.uint8)
    comb = np.zeros((90, 131), np.uint8)
    comb[:, ::2] = comb[-1] = 1
    for mask in (spiral(150, 201), board, comb):
        check(mask, connectivity, algorithm)
    assert lucidcv.connectedComponents(spiral(150, 201), connectivity=connectivity)[0] == 2


@pytest.mark.parametrize("algorithm", range(6))
def test_each_algorithm_has_its_order(algorithm, rng):
    check((rng.random((40, 50)) < 0.3).astype(np.uint8), 8, algorithm)


def test_sums_beyond_32_bits():
    mask = np.ones((3, 120_000), np.uint8)
    mask[1, 7] = 0
    check(mask, 8, cv2.CCL_DEFAULT)


def test_16_bit_labels_are_used_to_the_last_and_never_wrap():
    dots = np.zeros((512, 512), np.uint8)
    dots[::2, ::2] = 1
    labels = UMat(np.full(dots.shape, 7, np.uint16))
    with pytest.raises(lucidcv.error, match=r"connectedComponents: the image has 65,536 regions.*CV_32S"):
        lucidcv.connectedComponents(UMat(dots), labels, ltype=cv2.CV_16U)
    assert (labels.get() == 7).all()
    dots[0, 0] = 0
    assert lucidcv.connectedComponents(UMat(dots), labels, ltype=cv2.CV_16U)[0] == 65536
    assert_same(labels, cv2.connectedComponents(dots)[1].astype(np.uint16))
    check(dots, 8, cv2.CCL_DEFAULT)  # whose tables are long, and stay on the device


@pytest.mark.parametrize("use_device", [True, False])
def test_a_batch_gives_tables_for_each_image(use_device, rng, request):
    batch = (rng.random((3, 21, 45, 1)) < np.reshape([0.3, 1, 0.1], (3, 1, 1, 1))).astype(np.uint8)
    on_device = UMat(batch)
    if use_device:
        result = lucidcv.connectedComponentsWithStats(on_device, connectivity=4)
    else:
        request.getfixturevalue("fallback_allowed")
        request.addfinalizer(lambda: lucidcv.ocl.setUseOpenCL(True))
        lucidcv.ocl.setUseOpenCL(False)
        result = lucidcv.connectedComponentsWithStats(on_device, connectivity=4)
    counts, labels, stats, centroids = zip(
        *(cv2.connectedComponentsWithStats(mask, connectivity=4) for mask in batch), strict=True
    )
    assert_same(result, (np.array(counts), np.stack(labels)[..., None], stats, centroids))


def test_a_loop_over_the_regions_launches_nothing(rng):
    mask = (rng.random((30, 40)) < 0.2).astype(np.uint8)
    count, _, stats, centroids = lucidcv.connectedComponentsWithStats(UMat(mask))
    with lucidcv.profile() as profile:
        large = [int(centroids[i][0]) for i in range(count) if stats[i, lucidcv.CC_STAT_AREA] * 2 > 5]
        areas = np.asarray(stats[1:, 4] + 1)
    _, _, stats, centroids = cv2.connectedComponentsWithStats(mask)
    assert large == centroids[stats[:, 4] > 2, 0].astype(int).tolist()
    assert_same(areas, stats[1:, 4] + 1)
    assert not any(call.launches or call.downloaded for call in profile.calls)


@pytest.mark.parametrize("wrap", [UMat, np.copy])
def test_given_outputs_are_filled(wrap, rng):
    for _ in range(3):
        mask = (rng.random((30, 40)) < 0.2).astype(np.uint8)
        expected = cv2.connectedComponentsWithStats(mask)
        outputs = [wrap(np.ones_like(part)) for part in expected[1:]]
        result = lucidcv.connectedComponentsWithStats(wrap(mask), *outputs)
        assert all(given is returned for given, returned in zip(outputs, result[1:], strict=True))
        assert_same(result, expected)


def test_numbers_in_the_places_of_outputs_are_ignored_as_in_cv2(rng):
    mask = (rng.random((30, 40)) < 0.4).astype(np.uint8)
    ours = lucidcv.connectedComponentsWithStats(UMat(mask), 4, cv2.CV_32S)
    assert_same(ours, cv2.connectedComponentsWithStats(mask, 4, cv2.CV_32S))


def test_a_small_plain_mask_is_left_to_cv2(fallback_allowed):
    with lucidcv.profile() as profile:
        lucidcv.connectedComponentsWithStats(np.eye(20, dtype=np.uint8), None, None, None, 8, lucidcv.CV_32S)
    assert [call.where for call in profile.calls] == ["host"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((6, 4, -1), "connectivity must be 4 or 8"), ((8, 0, -1), "CV_32S or CV_16U"), ((8, 4, 6), "ccltype")],
)
def test_bad_modes_are_named(arguments, cause):
    with pytest.raises(lucidcv.error, match=f"connectedComponentsWithAlgorithm: .*{cause}"):
        lucidcv.connectedComponentsWithAlgorithm(UMat(np.eye(5, dtype=np.uint8)), *arguments)
