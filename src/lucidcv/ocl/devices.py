"""Platforms and devices, and what they say about themselves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from .. import runtime
from ..dispatch.arguments import whole
from ..errors import BadArgument, BadIndex, NoDevice
from ..runtime import current_device, discovery
from ..runtime.queries import device_info, parse_version, wavefront_size
from ..runtime.selection import Choice, choose
from .constants import DEVICE_UNKNOWN_VENDOR, DEVICE_VENDOR_AMD, DEVICE_VENDOR_INTEL, DEVICE_VENDOR_NVIDIA

Answer = TypeVar("Answer", int, bool, str)

_VENDORS = {
    "Advanced Micro Devices": DEVICE_VENDOR_AMD,
    "AMD": DEVICE_VENDOR_AMD,
    "Intel": DEVICE_VENDOR_INTEL,
    "NVIDIA": DEVICE_VENDOR_NVIDIA,
}


def _query(name: str, kind: Callable[..., Answer], *, optional: bool = False) -> Callable[[Device], Answer]:
    """A method that asks the driver. An `optional` query came with a later OpenCL or an extension."""

    def method(self: Device) -> Answer:
        answer = self._device and device_info(self._device, name, optional=optional)
        return kind() if answer is None else kind(answer)

    method.__doc__ = f"The driver's answer to the query {name}."
    return method


class Device:
    """An OpenCL device. As in cv2, `Device()` is an empty one, which answers 0, False or ""."""

    def __init__(self) -> None:
        self._device: runtime.Device | None = None

    @staticmethod
    def getDefault() -> Device:
        """The device that this thread's calls run on; an empty one if there is none."""
        try:
            return public_device(current_device())
        except NoDevice:
            return Device()

    @staticmethod
    def fromHandle(handle: object) -> Device:
        """The device for a `pyopencl.Device` or the address of a `cl_device_id`."""
        address = getattr(handle, "int_ptr", handle)
        for device in discovery.survey().devices:
            if device.handle.int_ptr == address:
                return public_device(device)
        raise BadArgument(f"ocl.Device.fromHandle: {handle!r} is none of the devices in ocl.getPlatformsInfo()")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device) and other._device is self._device

    def __hash__(self) -> int:
        return hash(self._device)

    def __repr__(self) -> str:
        return f"<ocl.Device {self._device or '(empty)'}>"

    def empty(self) -> bool:
        return self._device is None

    def ptr(self) -> int:
        """The address of the `cl_device_id`."""
        return int(self._device.handle.int_ptr) if self._device else 0

    def name(self) -> str:
        return self._device.name if self._device else ""

    def deviceVersionMajor(self) -> int:
        return parse_version(self.version())[0]

    def deviceVersionMinor(self) -> int:
        return parse_version(self.version())[1]

    def vendorID(self) -> int:
        """One of the DEVICE_VENDOR constants, or DEVICE_UNKNOWN_VENDOR."""
        vendor = self.vendorName()
        return next((code for name, code in _VENDORS.items() if vendor.startswith(name)), DEVICE_UNKNOWN_VENDOR)

    def isAMD(self) -> bool:
        return self.vendorID() == DEVICE_VENDOR_AMD

    def isIntel(self) -> bool:
        return self.vendorID() == DEVICE_VENDOR_INTEL

    def isNVidia(self) -> bool:
        return self.vendorID() == DEVICE_VENDOR_NVIDIA

    def isExtensionSupported(self, extensionName: str) -> bool:
        return self._device is not None and extensionName in self._device.extensions

    def hasFP16(self) -> bool:
        return self.isExtensionSupported("cl_khr_fp16")

    def hasFP64(self) -> bool:
        return self.isExtensionSupported("cl_khr_fp64")

    def imageFromBufferSupport(self) -> bool:
        return self.isExtensionSupported("cl_khr_image2d_from_buffer")

    def intelSubgroupsSupport(self) -> bool:
        return self.isExtensionSupported("cl_intel_subgroups")

    def maxWorkGroupSize(self) -> int:
        """The driver's limit, lowered by OPENCV_OPENCL_DEVICE_MAX_WORK_GROUP_SIZE."""
        return self._device.max_group if self._device else 0

    def maxWorkItemSizes(self) -> tuple[int, ...]:
        """The longest side of a work-group along each dimension."""
        return self._device.max_group_sides if self._device else ()

    def wavefrontSize(self) -> int:
        """How many work-items run in lockstep: the vendor's figure, else a probe kernel's preferred multiple."""
        return wavefront_size(self._device) if self._device else 0

    warpSize = wavefrontSize

    OpenCLVersion = _query("VERSION", str)
    OpenCL_C_Version = _query("OPENCL_C_VERSION", str)
    addressBits = _query("ADDRESS_BITS", int)
    available = _query("AVAILABLE", bool)
    compilerAvailable = _query("COMPILER_AVAILABLE", bool)
    doubleFPConfig = _query("DOUBLE_FP_CONFIG", int, optional=True)
    driverVersion = _query("DRIVER_VERSION", str)
    endianLittle = _query("ENDIAN_LITTLE", bool)
    errorCorrectionSupport = _query("ERROR_CORRECTION_SUPPORT", bool)
    executionCapabilities = _query("EXECUTION_CAPABILITIES", int)
    extensions = _query("EXTENSIONS", str)
    globalMemCacheLineSize = _query("GLOBAL_MEM_CACHELINE_SIZE", int)
    globalMemCacheSize = _query("GLOBAL_MEM_CACHE_SIZE", int)
    globalMemCacheType = _query("GLOBAL_MEM_CACHE_TYPE", int)
    globalMemSize = _query("GLOBAL_MEM_SIZE", int)
    halfFPConfig = _query("HALF_FP_CONFIG", int, optional=True)
    hostUnifiedMemory = _query("HOST_UNIFIED_MEMORY", bool, optional=True)
    image2DMaxHeight = _query("IMAGE2D_MAX_HEIGHT", int)
    image2DMaxWidth = _query("IMAGE2D_MAX_WIDTH", int)
    image3DMaxDepth = _query("IMAGE3D_MAX_DEPTH", int)
    image3DMaxHeight = _query("IMAGE3D_MAX_HEIGHT", int)
    image3DMaxWidth = _query("IMAGE3D_MAX_WIDTH", int)
    imageBaseAddressAlignment = _query("IMAGE_BASE_ADDRESS_ALIGNMENT", int, optional=True)
    imageMaxArraySize = _query("IMAGE_MAX_ARRAY_SIZE", int, optional=True)
    imageMaxBufferSize = _query("IMAGE_MAX_BUFFER_SIZE", int, optional=True)
    imagePitchAlignment = _query("IMAGE_PITCH_ALIGNMENT", int, optional=True)
    imageSupport = _query("IMAGE_SUPPORT", bool)
    linkerAvailable = _query("LINKER_AVAILABLE", bool, optional=True)
    localMemSize = _query("LOCAL_MEM_SIZE", int)
    localMemType = _query("LOCAL_MEM_TYPE", int)
    maxClockFrequency = _query("MAX_CLOCK_FREQUENCY", int)
    maxComputeUnits = _query("MAX_COMPUTE_UNITS", int)
    maxConstantArgs = _query("MAX_CONSTANT_ARGS", int)
    maxConstantBufferSize = _query("MAX_CONSTANT_BUFFER_SIZE", int)
    maxMemAllocSize = _query("MAX_MEM_ALLOC_SIZE", int)
    maxParameterSize = _query("MAX_PARAMETER_SIZE", int)
    maxReadImageArgs = _query("MAX_READ_IMAGE_ARGS", int)
    maxSamplers = _query("MAX_SAMPLERS", int)
    maxWorkItemDims = _query("MAX_WORK_ITEM_DIMENSIONS", int)
    maxWriteImageArgs = _query("MAX_WRITE_IMAGE_ARGS", int)
    memBaseAddrAlign = _query("MEM_BASE_ADDR_ALIGN", int)
    nativeVectorWidthChar = _query("NATIVE_VECTOR_WIDTH_CHAR", int)
    nativeVectorWidthDouble = _query("NATIVE_VECTOR_WIDTH_DOUBLE", int)
    nativeVectorWidthFloat = _query("NATIVE_VECTOR_WIDTH_FLOAT", int)
    nativeVectorWidthHalf = _query("NATIVE_VECTOR_WIDTH_HALF", int)
    nativeVectorWidthInt = _query("NATIVE_VECTOR_WIDTH_INT", int)
    nativeVectorWidthLong = _query("NATIVE_VECTOR_WIDTH_LONG", int)
    nativeVectorWidthShort = _query("NATIVE_VECTOR_WIDTH_SHORT", int)
    preferredVectorWidthChar = _query("PREFERRED_VECTOR_WIDTH_CHAR", int)
    preferredVectorWidthDouble = _query("PREFERRED_VECTOR_WIDTH_DOUBLE", int)
    preferredVectorWidthFloat = _query("PREFERRED_VECTOR_WIDTH_FLOAT", int)
    preferredVectorWidthHalf = _query("PREFERRED_VECTOR_WIDTH_HALF", int)
    preferredVectorWidthInt = _query("PREFERRED_VECTOR_WIDTH_INT", int)
    preferredVectorWidthLong = _query("PREFERRED_VECTOR_WIDTH_LONG", int)
    preferredVectorWidthShort = _query("PREFERRED_VECTOR_WIDTH_SHORT", int)
    printfBufferSize = _query("PRINTF_BUFFER_SIZE", int, optional=True)
    profilingTimerResolution = _query("PROFILING_TIMER_RESOLUTION", int)
    singleFPConfig = _query("SINGLE_FP_CONFIG", int)
    type = _query("TYPE", int)
    vendorName = _query("VENDOR", str)
    version = _query("VERSION", str)


Device_getDefault = Device.getDefault


def public_device(device: runtime.Device) -> Device:
    result = Device()
    result._device = device
    return result


def choose_device(wanted: Any, origin: str) -> Choice:
    """The choice for a device string or an `ocl.Device`."""
    return choose(getattr(wanted, "_device", wanted), origin)


class PlatformInfo:
    """One OpenCL driver, as `getPlatformsInfo` lists it."""

    def __init__(self, platform: discovery.Platform) -> None:
        self._platform = platform

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlatformInfo) and other._platform is self._platform

    def __hash__(self) -> int:
        return hash(self._platform)

    def __repr__(self) -> str:
        return f"<ocl.{type(self).__name__} {self.name()}>"

    def ptr(self) -> int:
        """The address of the `cl_platform_id`."""
        return int(self._platform.handle.int_ptr)

    def name(self) -> str:
        return self._platform.name

    def vendor(self) -> str:
        return self._platform.vendor

    def version(self) -> str:
        return self._platform.version

    def versionMajor(self) -> int:
        return parse_version(self.version())[0]

    def versionMinor(self) -> int:
        return parse_version(self.version())[1]

    def deviceNumber(self) -> int:
        """How many devices it has."""
        return len(self._platform.devices)

    def getDevice(self, d: int) -> Device:
        if not 0 <= whole(d, "ocl.PlatformInfo.getDevice: d") < self.deviceNumber():
            raise BadIndex(f"ocl.PlatformInfo.getDevice: d must be below deviceNumber(), {self.deviceNumber()}: {d}")
        return public_device(self._platform.devices[d])


class Platform(PlatformInfo):
    """The driver of the current device."""

    def __init__(self) -> None:
        device = current_device()
        super().__init__(next(found for found in discovery.survey().platforms if device in found.devices))

    @staticmethod
    def getDefault() -> Platform:
        return Platform()


def getPlatformsInfo() -> list[PlatformInfo]:
    """Every OpenCL driver of this machine, each once."""
    return [PlatformInfo(found) for found in discovery.survey().platforms]


getPlatfomsInfo = getPlatformsInfo  # OpenCV's spelling
