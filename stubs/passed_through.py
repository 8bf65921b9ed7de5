"""Declarations for the few names that pass through to cv2, but which cv2's stubs would describe too narrowly.

These functions give back one of our UMats, and take arrays beside it, such as the points of a polygon. The matchers
give our kind of DMatch. `generate.py` reads this file as it does the package; nothing here ever runs.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self, TypeAlias, overload

from lucidcv import DMatch, KeyPoint
from lucidcv.umat import Array

Colour: TypeAlias = float | Sequence[float]
Point: TypeAlias = Sequence[int]
Masks: TypeAlias = Sequence[Array | None] | None
Neighbours: TypeAlias = Sequence[Sequence[DMatch]]


# fmt: off
def line(img: Array, pt1: Point, pt2: Point, color: Colour, thickness: int = 1, lineType: int = 8,
         shift: int = 0) -> Array:
    """Draw a line on `img`, and return it."""

def arrowedLine(img: Array, pt1: Point, pt2: Point, color: Colour, thickness: int = 1, line_type: int = 8,
                shift: int = 0, tipLength: float = 0.1) -> Array:
    """Draw an arrow from `pt1` to `pt2` on `img`, and return it."""

@overload
def rectangle(img: Array, pt1: Point, pt2: Point, color: Colour, thickness: int = 1, lineType: int = 8,
              shift: int = 0) -> Array: ...
@overload
def rectangle(img: Array, rec: Sequence[int], color: Colour, thickness: int = 1, lineType: int = 8,
              shift: int = 0) -> Array: ...
def rectangle():
    """Draw a rectangle on `img`, and return it. A negative thickness fills it."""

def circle(img: Array, center: Point, radius: int, color: Colour, thickness: int = 1, lineType: int = 8,
           shift: int = 0) -> Array:
    """Draw a circle on `img`, and return it. A negative thickness fills it."""

@overload
def ellipse(img: Array, center: Point, axes: Sequence[int], angle: float, startAngle: float, endAngle: float,
            color: Colour, thickness: int = 1, lineType: int = 8, shift: int = 0) -> Array: ...
@overload
def ellipse(img: Array, box: tuple[Sequence[float], Sequence[float], float], color: Colour, thickness: int = 1,
            lineType: int = 8) -> Array: ...
def ellipse():
    """Draw an ellipse or an arc of one on `img`, and return it. A negative thickness fills it."""

def polylines(img: Array, pts: Sequence[Array], isClosed: bool, color: Colour, thickness: int = 1, lineType: int = 8,
              shift: int = 0) -> Array:
    """Draw a line through each array of int32 points on `img`, and return it."""

def fillPoly(img: Array, pts: Sequence[Array], color: Colour, lineType: int = 8, shift: int = 0,
             offset: Point = (0, 0)) -> Array:
    """Fill the polygons of int32 points on `img`, and return it."""

def fillConvexPoly(img: Array, points: Array, color: Colour, lineType: int = 8, shift: int = 0) -> Array:
    """Fill a convex polygon of int32 points on `img`, and return it."""

@overload
def putText(img: Array, text: str, org: Point, fontFace: int, fontScale: float, color: Colour, thickness: int = 1,
            lineType: int = 8, bottomLeftOrigin: bool = False) -> Array: ...
@overload
def putText(img: Array, text: str, org: Point, color: Colour, fface: Any, size: int, weight: int = 0, flags: int = 0,
            wrap: Sequence[int] = (0, 0)) -> tuple[tuple[int, int], Array]: ...
def putText():
    """Write on `img`, and return it. cv2 5's form with a FontFace first gives the point where the text ends."""

def drawMarker(img: Array, position: Point, color: Colour, markerType: int = 0, markerSize: int = 20,
               thickness: int = 1, line_type: int = 8) -> Array:
    """Draw one of the MARKER_ shapes on `img`, and return it."""

def drawContours(image: Array, contours: Sequence[Array], contourIdx: int, color: Colour, thickness: int = 1,
                 lineType: int = 8, hierarchy: Array | None = None, maxLevel: int = 2147483647,
                 offset: Point = (0, 0)) -> Array:
    """Draw one of the contours on `image`, or all if `contourIdx` is negative, and return it."""

def findContours(image: Array, mode: int, method: int, contours: Sequence[Array] | None = None,
                 hierarchy: Array | None = None, offset: Point = (0, 0)) -> tuple[Sequence[Array], Array]:
    """The outlines of the regions that are not 0, and how they nest, by a RETR_ mode and a CHAIN_ method."""

def drawKeypoints(image: Array, keypoints: Sequence[KeyPoint], outImage: Array | None, color: Colour = -1,
                  flags: int = 0) -> Array:
    """A picture of the keypoints on `image`."""

@overload
def drawMatches(img1: Array, keypoints1: Sequence[KeyPoint], img2: Array, keypoints2: Sequence[KeyPoint],
                matches1to2: Sequence[DMatch], outImg: Array | None, matchColor: Colour = -1,
                singlePointColor: Colour | None = -1, matchesMask: Sequence[Any] | None = None,
                flags: int = 0) -> Array: ...
@overload
def drawMatches(img1: Array, keypoints1: Sequence[KeyPoint], img2: Array, keypoints2: Sequence[KeyPoint],
                matches1to2: Sequence[DMatch], outImg: Array | None, matchesThickness: int, matchColor: Colour = -1,
                singlePointColor: Colour | None = -1, matchesMask: Sequence[Any] | None = None,
                flags: int = 0) -> Array: ...
def drawMatches():
    """The two images side by side, with a line for each match."""

def drawMatchesKnn(img1: Array, keypoints1: Sequence[KeyPoint], img2: Array, keypoints2: Sequence[KeyPoint],
                   matches1to2: Neighbours, outImg: Array | None, matchColor: Colour = -1,
                   singlePointColor: Colour | None = -1, matchesMask: Sequence[Sequence[Any]] | None = None,
                   flags: int = 0) -> Array:
    """As `drawMatches`, for what `knnMatch` gives."""


class DescriptorMatcher:
    """What BFMatcher and FlannBasedMatcher have in common. `create` makes either by name."""

    @overload
    def match(self, queryDescriptors: Array, trainDescriptors: Array,
              mask: Array | None = None) -> Sequence[DMatch]: ...
    @overload
    def match(self, queryDescriptors: Array, masks: Masks = None) -> Sequence[DMatch]: ...
    def match(self):
        """Each query's nearest row, of `trainDescriptors` or else of the images that were added."""

    @overload
    def knnMatch(self, queryDescriptors: Array, trainDescriptors: Array, k: int, mask: Array | None = None,
                 compactResult: bool = False) -> Neighbours: ...
    @overload
    def knnMatch(self, queryDescriptors: Array, k: int, masks: Masks = None,
                 compactResult: bool = False) -> Neighbours: ...
    def knnMatch(self):
        """Each query's `k` nearest rows, nearest first."""

    @overload
    def radiusMatch(self, queryDescriptors: Array, trainDescriptors: Array, maxDistance: float,
                    mask: Array | None = None, compactResult: bool = False) -> Neighbours: ...
    @overload
    def radiusMatch(self, queryDescriptors: Array, maxDistance: float, masks: Masks = None,
                    compactResult: bool = False) -> Neighbours: ...
    def radiusMatch(self):
        """Each query's rows up to `maxDistance` away, nearest first."""

    def add(self, descriptors: Sequence[Array]) -> None:
        """Add a list of train images."""

    def clone(self, emptyTrainData: bool = False) -> Self:
        """A matcher with the same settings and, unless `emptyTrainData`, the same train images."""

    @staticmethod
    def create(descriptorMatcherType: str | int | None = None, *, matcherType: int | None = None) -> DescriptorMatcher:
        """A BFMatcher for the BruteForce names and constants, and cv2's own matcher for FlannBased."""


class FlannBasedMatcher(DescriptorMatcher):
    """cv2's approximate matcher, which runs on the host."""

    def __init__(self, indexParams: dict[str, Any] = ..., searchParams: dict[str, Any] = ...) -> None: ...

    @classmethod
    def create(cls) -> Self:
        """A matcher with the default parameters."""
