"""What the detectors have in common: their settings, their input, and cv2's detector as the fallback."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import astuple, fields, replace
from functools import wraps
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, overload

import numpy as np

from ...constants import COLOR_BGR2GRAY, CV_32F, NORM_L2
from ...dispatch import Image, read_image, read_mask
from ...dispatch.algorithm import Twinned
from ...dispatch.host import require_cv2, run_in_cv2
from ...dispatch.naming import errors_of
from ...errors import BadArgument, error
from ...imgproc.color import cvtColor
from ...runtime.planning import Function
from ...umat import Array, UMat
from .keypoints import KeyPoint, KeyPoints, no_keypoints, records_of
from .support import DETECTOR_INPUT

Settings = TypeVar("Settings")

_PLURALS = {"images": "image", "masks": "mask"}


class Feature2D(Twinned, Generic[Settings]):
    """A detector. Its settings are a frozen dataclass with the arguments of cv2's `create`, in their order."""

    #: The method of cv2's that gives each setting that its files hold.
    _GETTERS: ClassVar[tuple[str, ...]]
    _settings: Settings

    @classmethod
    def create(cls, *args: Any, **kwargs: Any) -> Self:
        """A new detector, from the arguments of the class."""
        return cls(*args, **kwargs)

    @overload
    def detect(self, image: Array, mask: Array | None = None) -> KeyPoints: ...
    @overload
    def detect(self, images: Sequence[Array], masks: Sequence[Array | None] | None = None) -> tuple[KeyPoints, ...]: ...
    def detect(self, image: Any, mask: Any = None) -> Any:  # type: ignore[misc]
        raise NotImplementedError

    @overload
    def compute(
        self, image: Array, keypoints: Sequence[KeyPoint], descriptors: Array | None = None
    ) -> tuple[KeyPoints, Array]: ...
    @overload
    def compute(
        self,
        images: Sequence[Array],
        keypoints: Sequence[Sequence[KeyPoint]],
        descriptors: Sequence[Array] | None = None,
    ) -> tuple[tuple[KeyPoints, ...], tuple[Array, ...]]: ...
    def compute(self, image: Any, keypoints: Any, descriptors: Any = None) -> Any:  # noqa: ARG002  # type: ignore[misc]
        raise error(f"{self._NAME} has no descriptors; give its keypoints to ORB.compute or SIFT.compute")

    @overload
    def detectAndCompute(
        self,
        image: Array,
        mask: Array | None = None,
        descriptors: Array | None = None,
        useProvidedKeypoints: bool = False,
    ) -> tuple[KeyPoints, Array]: ...
    @overload
    def detectAndCompute(
        self, image: Sequence[Array], mask: Sequence[Array | None] | None = None
    ) -> tuple[tuple[KeyPoints, ...], tuple[Array, ...]]: ...
    def detectAndCompute(self, image: Any, *_: Any, **__: Any) -> Any:
        return self.compute(image, ())

    def descriptorSize(self) -> int:
        """The number of elements in a descriptor, or 0 if there are none."""
        return 0

    def descriptorType(self) -> int:
        """The depth of a descriptor, such as CV_8U."""
        return CV_32F

    def defaultNorm(self) -> int:
        """The NORM_ constant to match the descriptors with."""
        return NORM_L2

    def getDefaultName(self) -> str:
        """The name that `save` stores the settings under."""
        return f"Feature2D.{self._NAME}"

    def empty(self) -> bool:
        """True, as in cv2: a detector holds no data."""
        return True

    def read(self, *args: Any, **kwargs: Any) -> None:
        """Take the settings from a file or a cv2.FileNode."""
        twin = self._new_twin("its file formats")
        run_in_cv2(twin.read, args, kwargs)
        stored = zip(fields(self._settings), self._GETTERS, strict=False)  # type: ignore[arg-type]
        self._set(**{field.name: getattr(twin, getter)() for field, getter in stored})

    def __repr__(self) -> str:
        return f"{self._NAME}({repr(self._settings).partition('(')[2]}"

    def _configure(self, make: Callable[..., Settings], *args: Any, **kwargs: Any) -> None:
        with errors_of(self._NAME):
            self._settings = make(*map(_plain, args), **{key: _plain(value) for key, value in kwargs.items()})

    def _set(self, **changes: Any) -> None:
        self._configure(replace, self._settings, **changes)

    def _new_twin(self, purpose: str = "the host to take over") -> Any:
        return getattr(require_cv2(purpose), self._NAME).create(*astuple(self._settings))  # type: ignore[call-overload]


def also_plural(method: Function) -> Function:
    """Let a method take `images` and `masks`, as cv2's form for several images names them."""

    @wraps(method)
    def renaming(*args: Any, **kwargs: Any) -> Any:
        for plural, singular in _PLURALS.items():
            if plural in kwargs and singular not in kwargs:
                kwargs[singular] = kwargs.pop(plural)
        return method(*args, **kwargs)

    return cast(Function, renaming)


def on_twin(method: str) -> Callable[..., Any]:
    """The fallback of a detector's method."""

    def fallback(self: Feature2D[Any], image: Any, *args: Any, **kwargs: Any) -> Any:
        if is_batch(image):
            results = [
                fallback(self, one, *(_part(v, i) for v in args), **{k: _part(v, i) for k, v in kwargs.items()})
                for i, one in enumerate(image)
            ]
            return tuple(results) if method == "detect" else unzipped(results)
        result = run_in_cv2(getattr(self._new_twin(), method), (image, *args), kwargs)
        return KeyPoints(records_of(result)) if method == "detect" else (KeyPoints(records_of(result[0])), result[1])

    return fallback


def is_batch(images: Any) -> bool:
    """Whether these are several images: a list of them, as cv2 takes, or four axes."""
    return isinstance(images, list | tuple) or getattr(images, "ndim", 0) == 4


def one_each(values: Any, count: int, name: str) -> list[Any]:
    """An argument that goes with a list of `count` images."""
    if values is None or (isinstance(values, list | tuple) and not values):
        return [None] * count
    if not isinstance(values, list | tuple) or len(values) != count:
        raise BadArgument(f"with {count} images, {name} must be a list of {count}")
    return list(values)


def read_gray(image: Any) -> Image:
    """A detector's image, which may have no pixels. BGR and BGRA become gray."""
    given = read_image(image, "image", allow_empty=True)
    if not given.umat.size:
        return given
    DETECTOR_INPUT.check(given.dtype, given.channels)
    return given if given.channels == 1 else read_image(cvtColor(given.umat, COLOR_BGR2GRAY))


def detect_each(find: Callable[[Image, UMat | None], list[Any]], image: Any, mask: Any, nothing: Any = None) -> Any:
    """The result for an image, or a tuple of them for several. `find` gives a list for a batch with pixels."""
    if isinstance(image, list | tuple):
        pairs = zip(image, one_each(mask, len(image), "mask"), strict=True)
        return tuple(detect_each(find, *pair, nothing) for pair in pairs)
    gray = read_gray(image)
    if gray.umat.size:
        chosen = read_mask(mask, gray)
        results = find(gray, None if chosen is None else chosen.umat)
    else:
        results = [no_keypoints() if nothing is None else nothing] * gray.count
    return tuple(results) if gray.batched else results[0]


def unzipped(results: Sequence[tuple[Any, Any]]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Several images' keypoints, and their descriptors."""
    return tuple(keypoints for keypoints, _ in results), tuple(descriptors for _, descriptors in results)


def _plain(setting: Any) -> Any:
    """Arithmetic on a NumPy integer would wrap in its own type."""
    return int(setting) if isinstance(setting, np.integer) else setting


def _part(value: Any, index: int) -> Any:
    """What goes with one image of several."""
    if isinstance(value, UMat | np.ndarray):
        return value[index % len(value)] if value.ndim == 4 else value
    return value[index] if isinstance(value, list | tuple) and value else value
