"""`lucidcv check`."""

from __future__ import annotations

import importlib.metadata
import os
import platform
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

import typer

from ..bench.photograph import photograph
from ..dispatch.comparison import Case, Form, cases, compare
from ..dispatch.families import load_all
from ..dispatch.host import require_cv2
from ..dispatch.profiling.profiles import Profile, profile
from ..dispatch.support import ALL_DEPTHS, RECORDS
from ..errors import BadArgument, FallbackWarning
from ..runtime import Device
from ..runtime.profile import HOST
from ..types import S32
from .console import DeviceOption, progress_bars, use_device

lucidcv = importlib.import_module("..", __package__)

_CHANGED_IN_CV2_5 = frozenset({
    "absdiff", "add", "addWeighted", "calcHist", "compare", "dnn.blobFromImageWithParams",
    "dnn.blobFromImagesWithParams", "finiteMask", "patchNaNs", "pow", "reduce", "remap", "resize", "subtract",
    "warpAffine", "warpPerspective",
})  # fmt: skip
# The second run of a case takes a view of the photograph, which is larger than the noise of the first.
_VIEW_SIZE = 200, 129
_LONGEST_FAULT = 600


@dataclass
class _Findings:
    passed: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    #: The functions concerned, by reason.
    replanned: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    fell_back: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, case: Case, fault: str, recorded: Profile) -> None:
        on_host = [call for call in recorded.calls if call.where == HOST]
        for call in on_host:
            self.fell_back[call.reason].add(call.name)
        for call in recorded.calls:
            for reason in call.replans:
                self.replanned[reason].add(call.name)
        if fault:
            self.failed[str(case)] = fault
        elif not on_host:  # cv2 agreeing with itself shows nothing
            self.passed += 1


def check(
    names: Annotated[list[str] | None, typer.Argument(metavar="[FUNCTION]...", help="Default: all.")] = None,
    exhaustive: Annotated[bool, typer.Option("--exhaustive", help="Every example at every type.")] = False,
    device: DeviceOption = None,
) -> None:
    """Compare every function on this device with cv2's CPU code, and print a report for a bug report.

    The first run builds the kernels, which takes some minutes. The status is 1 if a result is wrong.
    """
    cv2 = require_cv2("the reference results")
    wanted = [case for name in _functions(names or []) for case in cases(name, exhaustive=exhaustive)]
    chosen = [case for case in wanted if _has_reference(case, cv2)]
    if not chosen:
        raise BadArgument(f"cv2 {cv2.__version__} is no reference for these functions; install cv2 5.1")
    target = use_device(device).device
    os.environ["LUCIDCV_STRICT"] = "0"  # a fallback is a finding here, not an error
    findings = _Findings()
    with progress_bars(transient=True) as progress, warnings.catch_warnings():
        warnings.simplefilter("ignore", FallbackWarning)
        task = progress.add_task("", total=len(chosen))
        for case in chosen:
            progress.update(task, description=f"{case.name:24}")
            with profile() as recorded:
                fault = _fault(case, cv2)
            findings.add(case, fault, recorded)
            progress.advance(task)
    print("\n".join(_report(target, cv2, findings, chosen)))
    if left_out := sorted({case.name for case in wanted} - {case.name for case in chosen}):
        print(f"not compared, for want of cv2 5.1: {', '.join(left_out)}")
    if findings.failed:
        raise typer.Exit(1)


def _functions(names: Sequence[str]) -> list[str]:
    load_all()
    for name in names:
        if not any(name in (known, *known.split(".")) for known in RECORDS):
            raise BadArgument(f"{name} is not one of lucidcv's own functions: {', '.join(sorted(RECORDS))}")
    return [known for known in sorted(RECORDS) if not names or {known, *known.split(".")} & set(names)]


def _has_reference(case: Case, cv2: Any) -> bool:
    """cv2 4 answers otherwise for int32 and for some functions, and refuses or crashes on the newer depths."""
    if not cv2.__version__.startswith("4."):
        return True
    is_known = "." in case.name or case.name in ("match_pairs", "verify_pairs") or hasattr(cv2, case.name)
    return is_known and case.name not in _CHANGED_IN_CV2_5 and case.dtype in ALL_DEPTHS and case.dtype != S32


def _fault(case: Case, cv2: Any) -> str:
    try:
        noise = compare(case, lucidcv, cv2)
        return noise or compare(case, lucidcv, cv2, Form.VIEW, size=_VIEW_SIZE, photograph=photograph())
    except Exception as failure:  # whatever a driver causes, the other functions still deserve their turn
        return " ".join(f"{type(failure).__name__}: {failure}".split())[:_LONGEST_FAULT]


def _report(device: Device, cv2: Any, findings: _Findings, chosen: Sequence[Case]) -> Iterator[str]:
    platform_name, _, version, driver = device.identity
    libraries = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("pyopencl", "numpy"))
    yield f"lucidcv {lucidcv.lucidcv_version}, {libraries}, cv2 {cv2.__version__}"
    yield f"system:  {platform.platform()}, Python {platform.python_version()}"
    yield f"device:  {device.name} ({device.kind.upper()}), {version}"
    yield f"driver:  {platform_name}, {driver}"
    yield (
        f"limits:  work-groups of {device.max_group}, {device.local_bytes >> 10} KiB local, "
        f"{device.max_allocation >> 20} MiB in one array, {'' if device.has_fp64 else 'no '}float64"
    )
    if not cv2.__version__.startswith("5.1."):
        yield "note:    lucidcv follows cv2 5.1; another cv2 can check fewer cases, and may differ in some"
    yield f"passed:  {findings.passed} of {len(chosen)} cases of {len({case.name for case in chosen})} functions"
    yield from _section("failed", [f"{case}: {fault}" for case, fault in findings.failed.items()])
    for title, found in (("re-planned", findings.replanned), ("fell back to the host", findings.fell_back)):
        yield from _section(title, [f"{reason} ({', '.join(sorted(names))})" for reason, names in found.items()])


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return [f"{title}: {len(lines) or 'nothing'}", *(f"  {line}" for line in lines)]
