"""The cases on images. One function states each for lucidcv, cv2 and cv2.UMat alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from ...dispatch import EXACT, Tolerance
from ...dispatch.comparison import difference
from ...dispatch.host import require_cv2, stack_results
from ...types import HostArray
from ...umat.calls import to_host
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, OURS, Library

#: Given a module with cv2's names and the layout, gives the function of the images that is timed.
Maker = Callable[[Any, Layout], Callable[..., Any]]
#: Given our result and cv2's, says what is wrong, or "".
Judge = Callable[[Any, Any], str]


def within(tolerance: Tolerance) -> Judge:
    def judge(actual: Any, expected: Any) -> str:
        if isinstance(expected, np.ndarray) and np.array_equal(actual, expected) and actual.dtype == expected.dtype:
            return ""  # far quicker than measuring the difference
        return difference(actual, expected, tolerance)

    return judge


SAME = within(EXACT)
ROUNDED = within(Tolerance(steps=1, relative=1e-6))


def image_case(
    group: str,
    name: str,
    kinds: str,
    make: Maker,
    judge: Judge = SAME,
    *,
    fixed: Layout | None = None,
    split: Callable[[Any], Iterable[Any]] | None = None,
) -> Case:
    """A case on one image of each of `kinds`, such as "8UC3 8UC3", checked against cv2 on the host.

    Where a batch's results do not stack, `split` gives each image's from ours.
    """

    def entry(library: Library, layout: Layout) -> Entry:
        layout = fixed or layout
        images = [layout.image(kind, number) for number, kind in enumerate(kinds.split())]
        function = make(library.module, layout)
        if layout.batch and library.name != OURS:
            call = _each_image(function, [[library.put(image) for image in batch] for batch in images])
        else:
            call = partial(function, *(placed(library, layout, image) for image in images))
        if library.name != OURS:
            return Entry(call)

        def check(result: Any) -> str:
            reference = make(require_cv2("checking results"), layout)
            if not layout.batch:
                return judge(to_host(result), reference(*images))
            expected = _each_image(reference, images)()
            if split is None:
                return judge(to_host(result), stack_results(expected))
            return next(filter(None, map(judge, split(to_host(result)), expected)), "")

        return Entry(call, check)

    return Case(group, name, dict.fromkeys((OURS, CV2, CV2_UMAT), entry), has_layout=fixed is None)


def placed(library: Library, layout: Layout, image: HostArray) -> Any:
    """The image where the library computes, as a view if the layout says so."""
    if not layout.is_view:
        return library.put(image)
    parent, inside = layout.parent_of(image)
    if library.name == CV2_UMAT:
        return library.module.UMat(library.put(parent), *((part.start, part.stop) for part in inside))
    return library.put(parent)[inside]


def _each_image(function: Callable[..., Any], batches: Any) -> Callable[[], list[Any]]:
    arguments = list(zip(*batches, strict=True))
    return lambda: [function(*images) for images in arguments]


def calls(name: str, *arguments: Any, **keywords: Any) -> Maker:
    """cv2's function `name` on the images and then the other arguments. A string among them names a constant."""

    def make(cv: Any, _: Layout) -> Callable[..., Any]:
        def resolved(value: Any) -> Any:
            return getattr(cv, value) if isinstance(value, str) else value

        function = getattr(cv, name)
        if keywords:
            function = partial(function, **{key: resolved(value) for key, value in keywords.items()})
        rest = [resolved(value) for value in arguments]
        return (lambda *images: function(*images, *rest)) if rest else function

    return make


def five_steps(cv: Any) -> Callable[..., Any]:
    # The factors are exact in binary, so that every step has one right answer.
    def chain(frame: Any, background: Any, gain: float = 1.5) -> Any:
        change = cv.addWeighted(cv.absdiff(frame, background), 0.75, frame, 0.25, 0)
        moved = cv.threshold(cv.convertScaleAbs(change, alpha=gain, beta=-10), 60, 255, cv.THRESH_BINARY)[1]
        return cv.bitwise_and(moved, frame)

    return chain


def _chain(cv: Any, _: Layout) -> Callable[..., Any]:
    return cv.fuse(five_steps(cv)) if cv.__name__ == OURS else five_steps(cv)


def resize_to_two_thirds(cv: Any, layout: Layout) -> Callable[..., Any]:
    size = (max(layout.cols * 2 // 3, 1), max(layout.rows * 2 // 3, 1))
    return lambda image: cv.resize(image, size, interpolation=cv.INTER_LINEAR)


def rotation(layout: Layout) -> HostArray:
    """17 degrees about the centre, as a 3x3 matrix."""
    cos, sin = np.cos(np.radians(17)), np.sin(np.radians(17))
    x, y = layout.cols / 2, layout.rows / 2
    return np.array([[cos, sin, x - cos * x - sin * y], [-sin, cos, y + sin * x - cos * y], [0, 0, 1]])


def _warp_affine(cv: Any, layout: Layout) -> Callable[..., Any]:
    return calls("warpAffine", rotation(layout)[:2], (layout.cols, layout.rows))(cv, layout)


def homography(layout: Layout) -> HostArray:
    """The rotation, slightly tilted."""
    matrix = rotation(layout)
    matrix[2, :2] = 0.04 / layout.cols, 0.04 / layout.rows
    return matrix


def _warp_perspective(cv: Any, layout: Layout) -> Callable[..., Any]:
    return calls("warpPerspective", homography(layout), (layout.cols, layout.rows))(cv, layout)


def same_warp(actual: Any, expected: Any) -> str:
    # cv2 4 rounds positions to 1/32 of a pixel, which moves a value at a sharp edge by up to 255/32.
    is_cv2_4 = require_cv2("checking results").__version__.startswith("4.")
    return within(Tolerance(steps=9 if is_cv2_4 else 1))(actual, expected)


def _orb(cv: Any, _: Layout) -> Callable[..., Any]:
    orb = cv.ORB_create(5000)
    return lambda image: orb.detectAndCompute(image, None)


def _same_features(actual: Any, expected: Any) -> str:
    """Tiles repeat, so many corners tie for the last places, and the two lists need not be equal."""
    (keypoints, descriptors), (wanted_keypoints, wanted) = actual, expected
    if abs(len(keypoints) - len(wanted_keypoints)) > 0.05 * len(wanted_keypoints):
        return f"found {len(keypoints)} keypoints, and cv2 {len(wanted_keypoints)}"
    if wanted is None:
        return ""
    cv2 = require_cv2("checking results")
    nearest = cv2.BFMatcher(cv2.NORM_HAMMING).match(np.ascontiguousarray(descriptors[::7]), wanted)
    share = np.mean([match.distance <= 16 for match in nearest])
    return "" if share >= 0.9 else f"only {share:.0%} of the descriptors lie within 16 bits of one of cv2's"


CASES = (
    image_case("call", "add 64x64", "8U 8U", calls("add"), fixed=Layout("64x64", 64, 64)),
    image_case("element", "add 8UC3", "8UC3 8UC3", calls("add")),
    image_case(
        "element",
        "addWeighted 8UC3",
        "8UC3 8UC3",
        lambda cv, _: lambda a, b: cv.addWeighted(a, 0.7, b, 0.3, 5),
        ROUNDED,
    ),
    image_case("element", "convertScaleAbs 8UC3", "8UC3", calls("convertScaleAbs", None, 1.3, -20), ROUNDED),
    image_case("element", "threshold 8UC3", "8UC3", calls("threshold", 127, 255, "THRESH_BINARY")),
    image_case("element", "scaleAdd 32F", "32F 32F", lambda cv, _: lambda a, b: cv.scaleAdd(a, 0.7, b), ROUNDED),
    image_case("element", "exp 32F", "32F", calls("exp"), ROUNDED),
    image_case("reduce", "sumElems 8UC3", "8UC3", calls("sumElems")),
    image_case("reduce", "minMaxLoc 32F", "32F", calls("minMaxLoc")),
    image_case("fused", "chain of five 8UC3", "8UC3 8UC3", _chain),
    image_case("image", "cvtColor BGR2GRAY", "8UC3", calls("cvtColor", "COLOR_BGR2GRAY")),
    image_case("image", "cvtColor BGR2HSV", "8UC3", calls("cvtColor", "COLOR_BGR2HSV")),
    image_case("image", "resize to 2/3 8UC3", "8UC3", resize_to_two_thirds, ROUNDED),
    image_case("image", "warpAffine 8UC3", "8UC3", _warp_affine, same_warp),
    image_case("image", "warpPerspective 8UC3", "8UC3", _warp_perspective, same_warp),
    image_case("image", "GaussianBlur 5 8UC3", "8UC3", calls("GaussianBlur", (5, 5), 0)),
    image_case("image", "GaussianBlur 21 8UC3", "8UC3", calls("GaussianBlur", (21, 21), 0)),
    image_case("image", "Sobel 8U to 16S", "8U", calls("Sobel", "CV_16S", 1, 0)),
    image_case("image", "medianBlur 5 8U", "8U", calls("medianBlur", 5)),
    image_case("image", "erode 5x5 8U", "8U", calls("erode", np.ones((5, 5), np.uint8))),
    image_case("image", "Canny", "8U", calls("Canny", 50, 150)),
    image_case("image", "equalizeHist", "8U", calls("equalizeHist")),
    image_case("image", "integral", "8U", calls("integral")),
    image_case("feature", "ORB 5000", "8U", _orb, _same_features, split=lambda both: zip(*both, strict=True)),
)
