"""OpenCV's `platform:types:device` strings."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import BadArgument
from .device import Device

_KINDS = {"gpu": "gpu", "dgpu": "gpu", "igpu": "gpu", "cpu": "cpu", "accelerator": "accelerator", "all": None}


def matching(query: str, devices: Sequence[Device]) -> list[Device]:
    """The devices that `query` allows, in the order in which OpenCV would try them."""
    fields = query.split(":")
    if len(fields) > 3:
        raise BadArgument(f"the device string {query!r} has more than the three fields of platform:types:device")
    platform, types, name = [*fields, "", ""][:3]
    index = int(name) if len(name) == 1 and name in "0123456789" else None
    words = [word for word in types.lower().split("|") if word] or (["gpu", "cpu"] if index is None else ["all"])
    found: list[Device] = []
    for word in words:
        if word not in _KINDS:
            if found:
                break
            raise BadArgument(
                f"the device string {query!r} has the unknown type {word!r}; "
                "use GPU, dGPU, iGPU, CPU, ACCELERATOR or ALL"
            )
        of_kind = [d for d in devices if platform in d.platform_name and _KINDS[word] in (None, d.kind)]
        named = [d for d in of_kind if name in d.name] if index is None else of_kind[index : index + 1]
        if word in ("igpu", "dgpu"):
            named = [d for d in named if d.shares_host_memory == (word == "igpu")]
        found += named
    return found


def query_for(device: Device, devices: Sequence[Device]) -> str:
    """A string that selects `device`."""
    peers = [other for other in devices if other.kind == device.kind]
    index = peers.index(device)
    return f":{device.kind.upper()}:{index if index < 10 else device.name}"
