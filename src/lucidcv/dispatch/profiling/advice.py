"""Finds the changes to a program that would gain most. Each rule states the measured time that is at stake."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...runtime.profile import HOST
from ..routing import CV2_IS_FASTER
from ..support import RECORDS
from .text import amount, counted, duration, listed
from .totals import Site, Total, Totals, sum_of

_MOST_CHANGES = 2
# A change must concern this share of the calls' time, and this many seconds.
_LEAST_SHARE, _LEAST_SECONDS = 0.05, 0.0005
# What a repeated call on UMats costs its thread when no profile runs, on a GPU and on a CPU alike.
_CALL_SECONDS = 15e-6
# A GPU beats cv2, the first upload included, where a line's calls take cv2 this long each.
_WORTH_A_GPU = 10 * _CALL_SECONDS
_MANY_CALLS, _MANY_FILES = 32, 4
_CODECS = frozenset({"imread", "imdecode", "imwrite", "imencode"})


class Change(NamedTuple):
    seconds: float
    text: str


def best_changes(totals: Totals) -> list[str]:
    rules = (_fallbacks, _round_trips, _repeated_uploads, _arrays_in_cv2, _unfused, _small_calls, _codecs)
    least = max(_LEAST_SECONDS, _LEAST_SHARE * sum_of(totals.sites.values()).seconds)
    changes = sorted((change for rule in rules for change in rule(totals) if change.seconds >= least), reverse=True)
    return [change.text for change in changes[:_MOST_CHANGES]]


def _fallbacks(totals: Totals) -> Iterator[Change]:
    by_reason: dict[str, dict[Site, Total]] = defaultdict(dict)
    for site, total in totals.sites.items():
        if site.is_fallback:
            by_reason[site.reason][site] = total
    for reason, sites in by_reason.items():
        seconds = sum_of(sites.values()).seconds
        yield Change(
            seconds, f"Avoid the fallback to cv2 in {_slowest(sites)}, which took {duration(seconds)}: {reason}."
        )


def _round_trips(totals: Totals) -> Iterator[Change]:
    trips = {calls: total for calls, total in totals.repeats.items() if calls.was_downloaded}
    if trips:
        whole, worst = sum_of(trips.values()), max(trips, key=lambda calls: trips[calls].seconds)
        yield Change(
            whole.seconds,
            f"Keep results on the device: {amount(whole.uploaded)} came down only to go up again, which took "
            f"{duration(whole.seconds)}. The worst is from {worst.earlier} to {worst.later}. Wrap the first input in "
            "cv.UMat, pass the results on as they are, and draw or call .get() last.",
        )


def _repeated_uploads(totals: Totals) -> Iterator[Change]:
    uploads = {calls: total for calls, total in totals.repeats.items() if not calls.was_downloaded}
    if uploads:
        whole, worst = sum_of(uploads.values()), max(uploads, key=lambda calls: uploads[calls].seconds)
        yield Change(
            whole.seconds,
            f"Upload once: arrays that seem unchanged went up again {counted(whole.calls, 'time')}, which took "
            f"{duration(whole.seconds)}. The worst is in {worst.later}. Make one cv.UMat of each, and use that.",
        )


def _arrays_in_cv2(totals: Totals) -> Iterator[Change]:
    """One such call alone would lose by its transfers, and a CPU device is about as fast as cv2."""
    sites = {
        site: total
        for site, total in totals.sites.items()
        if site.reason == CV2_IS_FASTER and total.seconds >= total.calls * _WORTH_A_GPU
    }
    if len(sites) > 1 and not any(site.on_cpu_device for site in totals.sites):
        seconds = sum_of(sites.values()).seconds
        has_gpu = any(site.where != HOST for site in totals.sites)
        yield Change(
            seconds,
            f"{'Wrap' if has_gpu else 'If there is a GPU, wrap'} the inputs in cv.UMat: {_slowest(sites)} took "
            f"{duration(seconds)} in cv2, as none is worth a transfer each way. A UMat stays on the device.",
        )


def _unfused(totals: Totals) -> Iterator[Change]:
    """A fused chain takes about as long as its first step did, where memory is what limits both."""
    chains: dict[str, list[str]] = {}
    saved: dict[str, float] = defaultdict(float)
    for site, total in totals.sites.items():
        if site.joins:
            chain = chains.setdefault(site.joins, [site.joins])
            chains[site.label] = chain
            chain.append(site.label)
            saved[chain[0]] += total.kernel_seconds + total.calls * _CALL_SECONDS
    for first, seconds in saved.items():
        yield Change(
            seconds,
            f"Move {listed(chains[first])} into a function under @cv.fuse. They then run as one kernel, "
            f"which saves up to {duration(seconds)}.",
        )


def _small_calls(totals: Totals) -> Iterator[Change]:
    sites = {
        site: total
        for site, total in totals.sites.items()
        if total.calls >= _MANY_CALLS
        and total.kernel_seconds < total.launches * 2 * _CALL_SECONDS
        and site.name in RECORDS
        and RECORDS[site.name].batches
    }
    if sites:
        whole = sum_of(sites.values())
        yield Change(
            whole.launches * _CALL_SECONDS,
            f"Make fewer, larger calls: the kernels of {whole.calls:,} calls of {_slowest(sites)} ran for "
            f"{whole.kernel_seconds / whole.launches * 1e6:.0f} us each, about what it takes to start one. Images of "
            "one size can go through one call as a batch, a UMat of shape (n, h, w, c).",
        )


def _codecs(totals: Totals) -> Iterator[Change]:
    sites = {site: total for site, total in totals.sites.items() if site.name in _CODECS and total.calls >= _MANY_FILES}
    if sites and len(totals.threads) == 1:
        seconds = sum_of(sites.values()).seconds
        yield Change(
            seconds,
            f"Run {_slowest(sites)} in a pool of threads: no device speeds up its {duration(seconds)}, "
            "but cv2 lets other threads work meanwhile.",
        )


def _slowest(sites: dict[Site, Total]) -> str:
    return listed(site.label for site in sorted(sites, key=lambda site: -sites[site].seconds))
