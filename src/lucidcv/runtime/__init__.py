"""Devices, programs, memory and launches: the only package that imports PyOpenCL."""

from .building_ahead import alone, build_ahead
from .device import Device
from .launcher import Budget, Plan, launch, launch_planned
from .memory import Block
from .planning import constant, planned
from .selection import current_device
from .source import Kernel, Source

__all__ = [
    "Block",
    "Budget",
    "Device",
    "Kernel",
    "Plan",
    "Source",
    "alone",
    "build_ahead",
    "constant",
    "current_device",
    "launch",
    "launch_planned",
    "planned",
]
