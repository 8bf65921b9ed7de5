"""What the background subtractors share: the life of a model, on the device or in cv2."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ...dispatch import Image, read_image, read_mask
from ...dispatch.algorithm import Algorithm, Caller, accessors
from ...dispatch.arguments import flag, real32, whole
from ...dispatch.host import run_in_cv2
from ...dispatch.naming import errors_of
from ...errors import BadArgument, Unsupported, error
from ...integers import ceil_div, rounded_up
from ...runtime import Device, Kernel, Source, launch, planned
from ...runtime.state import overriding, thread
from ...types import F32, U8, DType
from ...umat import Array, UMat, as_umat, device_call, empty, is_absent
from ...umat.calls import holds_umat
from ...umat.writes import before_writing

#: Shadows with this value would look like any other foreground, so the kernels do not search for them.
_FOREGROUND = 255
# A model's rows are padded to whole vectors of a CPU and whole cache lines of a GPU.
_PITCH = 32
_DEFAULT_HISTORY = 500


class Format(NamedTuple):
    """What must stay the same from frame to frame for a model to go on."""

    rows: int
    cols: int
    channels: int
    dtype: DType


@dataclass(frozen=True)
class Model:
    """What has been learnt on the device. See frames.cl."""

    format: Format
    #: Rows, fields and columns.
    fields: UMat
    frames: int = 0
    #: Whatever else a kind of subtractor carries from one frame to the next.
    progress: Any = None

    def launch(self, source: Source, name: str, before: tuple[Any, ...], *after: Any, **macros: Any) -> None:
        """Run a kernel over the pixels. Its parameters are `before`, the size, the fields and their pitch, `after`."""
        rows, cols, channels, dtype = self.format
        device, fields = thread.device, as_umat(self.fields)
        assert device is not None
        kernel, lanes = _plan_kernel(device, source, name, dtype, channels, **macros)
        arguments = *before, cols, rows, fields, fields.shape[2], *after
        launch(kernel, (ceil_div(cols, lanes), rows), *arguments, group=device.tuning.background_group)


@planned
def _plan_kernel(
    device: Device, source: Source, name: str, dtype: DType, channels: int, **macros: Any
) -> tuple[Kernel, int]:
    rounded = "" if dtype == F32 else "JOIN(JOIN(convert_, T), _sat_rte)"
    # Oclgrind can take a CPU's shape, but negates a vector of conditions wrongly.
    lanes = device.tuning.pixel_lanes if device.kind == "cpu" else 1
    return source.kernel(name, T=dtype, CN=channels, ROUNDED=rounded, LANES=lanes, **macros), lanes


class _HostModel(NamedTuple):
    """A model that lies in one of cv2's subtractors, because the first frame went to cv2."""

    format: Format
    subtractor: Any


class BackgroundSubtractor(Algorithm):
    """A model stays where it began, as neither side can read the other's. Subclasses supply the last three methods."""

    #: The setting that the model's size depends on.
    _SIZE_SETTING: ClassVar[str]
    _model: Model | _HostModel | None = None

    getHistory, setHistory = accessors("History", partial(whole, low=0))
    getDetectShadows, setDetectShadows = accessors("DetectShadows", flag)
    getShadowValue, setShadowValue = accessors("ShadowValue", lambda value, name: whole(value, name) % 256, "value")
    getShadowThreshold, setShadowThreshold = accessors("ShadowThreshold", real32, "threshold")

    def __init__(self, history: Any, detect_shadows: Any, **own_settings: Any) -> None:
        history = whole(history, "history")
        shadows = {"DetectShadows": detect_shadows, "ShadowValue": 127, "ShadowThreshold": 0.5}
        self._start_with(History=history if history > 0 else _DEFAULT_HISTORY, **shadows, **own_settings)

    def getDefaultName(self) -> str:
        return self._NAME.replace("Subtractor", "Subtractor_")

    def getBackgroundImage(self, backgroundImage: Array | None = None) -> Array:
        """What the model takes for the background. As in cv2, it is a UMat only if `backgroundImage` is one."""
        name, model = f"{self._NAME}.getBackgroundImage", self._model
        if isinstance(model, Model):
            with overriding(device=model.fields._device):
                return device_call(name, replay=False)(self._background_of)(model, backgroundImage)
        if model is None:
            return np.empty((0, 0), U8)
        with errors_of(name), overriding(umats_out=holds_umat((backgroundImage,), {})):
            return run_in_cv2(model.subtractor.getBackgroundImage, (backgroundImage,), {})

    def __getstate__(self) -> dict[str, Any]:
        if isinstance(self._model, _HostModel):
            raise error(f"{self._NAME}: a model that lies in cv2 cannot be pickled; give its first frame as a UMat")
        return super().__getstate__()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A shallow copy must not learn into the fields of its original."""
        super().__setstate__(state)
        if isinstance(self._model, Model):
            self._model = replace(self._model, fields=self._model.fields.copy())

    def _change(self, name: str, value: Any) -> None:
        if name == self._SIZE_SETTING and value != self._settings.get(name):
            self._model = None
        elif isinstance(self._model, _HostModel):
            getattr(self._model.subtractor, f"set{name}")(value)
        super()._change(name, value)

    def _background_of(self, model: Model, dst: Any) -> Array:
        rows, cols, channels, dtype = model.format
        out = Image(empty((rows, cols, channels) if channels > 1 else (rows, cols), dtype), dst)
        self._draw(model, out)
        return out.deliver()

    def _apply(
        self, image: Array, knownForegroundMask: Array | None, fgmask: Array | None, learningRate: float
    ) -> Array:
        frames = read_image(image, "image")
        known = read_mask(knownForegroundMask, frames, "knownForegroundMask")
        frame_format = Format(frames.rows, frames.cols, frames.channels, frames.dtype)
        model = self._model if self._model is not None and self._model.format == frame_format else None
        if isinstance(model, _HostModel):
            if not learningRate >= 1:
                raise Unsupported("the model began in cv2, with a frame that did not take the device")
            model = None
        out = frames.output(fgmask, channels=1, dtype=U8, avoid=[known])
        for index in range(frames.count):
            if model is None or learningRate >= 1:
                model = self._new_model(frame_format, frames.device)
            before_writing(model.fields)
            memory = min(2 * (model.frames + 1), self.getHistory())
            rate = learningRate if learningRate >= 0 and model.frames else 1 / memory if memory else math.inf
            progress = self._learn(model, (frames, known, out, index), rate)
            self._model = model = Model(frame_format, model.fields, model.frames + 1, progress)
        return out.deliver()

    def _new_model(self, frame_format: Format, device: Device) -> Model:
        count, dtype = self._fields_for(frame_format.channels)
        shape = frame_format.rows, count, rounded_up(frame_format.cols, _PITCH)
        if math.prod(shape) * dtype.itemsize > device.max_allocation:
            raise Unsupported(f"a model for such frames exceeds the largest allocation of {device.name}")
        fields = empty(shape, dtype)
        fields.fill(0)
        return Model(frame_format, fields)

    def _call_twin(self, caller: Caller, method: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """The twin is kept as the model."""
        frames, known_mask, dst, rate = args
        if is_absent(frames):
            raise BadArgument("image is None or empty; give a frame with pixels")
        model, frame_format = self._model, _format_of(frames)
        if not isinstance(model, _HostModel) or model.format != frame_format:
            model = _HostModel(frame_format, self._new_twin())
        if is_absent(known_mask):
            arguments = frames, dst, rate
        elif _format_of(known_mask) == frame_format._replace(channels=1, dtype=U8):
            arguments = frames, known_mask, dst, rate  # type: ignore[assignment]
        else:
            raise BadArgument("knownForegroundMask must have the image's size, and one channel of uint8")
        mask = caller(getattr(model.subtractor, method), arguments, kwargs)
        self._model = model
        return mask

    def _continues_on_device(self, image: Any) -> bool:
        return isinstance(self._model, Model) and self._model.format == _format_of(image)

    def _shadow_arguments(self) -> tuple[float, int]:
        return self.getShadowThreshold(), self.getShadowValue() if self.getDetectShadows() else _FOREGROUND

    def _fields_for(self, channels: int) -> tuple[int, DType]:
        """How many fields a pixel has, and their type. All start as 0."""
        raise NotImplementedError

    def _learn(self, model: Model, frame: tuple[Any, ...], rate: float) -> Any:
        """Launch the kernel that begins with the parameters in `frame`, and give the model's new `progress`."""
        raise NotImplementedError

    def _draw(self, model: Model, out: Image) -> None:
        raise NotImplementedError


def threshold_or(default: float, value: Any, name: str) -> float:
    """As in cv2's constructors, what is not positive stands for the default."""
    threshold = real32(value, name)
    return threshold if threshold > 0 else default


def _format_of(frames: Any) -> Format:
    if not hasattr(frames, "shape"):  # a cv2.UMat
        frames = np.asarray(frames.get() if hasattr(frames, "get") else frames)
    shape = frames.shape[-3:] if frames.ndim >= 3 else (1, 1, *frames.shape, 1)[-3:]
    return Format(*shape, frames.dtype)  # type: ignore[call-arg]
