"""The last step of `match-all`: a geometry for each matched pair that lacks one."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from pathlib import Path

from rich.progress import Progress

from ..distributed.cluster import Workers
from ..distributed.verification import PAIRS_PER_TASK, verify_on_workers
from ..features.verification.batches import batches_of
from ..features.verification.pairs import device_or_host, verify_batches
from ..features.verification.problem import USUAL
from .console import counted
from .files.geometries import Geometries
from .files.pair_ids import ID_LIMIT


def verify_database(geometries: Geometries, workers: Workers | None, progress: Progress) -> None:
    geometries.refuse_pairs_below(USUAL.min_inliers)
    job = geometries.unverified(), ID_LIMIT, geometries.view, USUAL
    if workers is None:
        verified = verify_batches(batches_of(*job), device_or_host())
    else:
        verified = verify_on_workers(workers, batches_of(*job, PAIRS_PER_TASK))
    for ids, geometry in progress.track(verified, geometries.count_unverified(), description="Geometries"):
        geometries.add(ids, geometry)


def closing_lines(geometries: Geometries, database: Path, folder: Path) -> Iterator[str]:
    related, inliers = geometries.totals()
    if not related:
        yield "no pair has a geometry, so COLMAP can reconstruct nothing"
        yield f"wrote {database}"
        return
    yield f"{counted(related, 'pair has', 'pairs have')} a verified geometry, with {inliers} inliers"
    yield f"wrote {database}; to reconstruct, run:"
    paths = "--database_path", str(database), "--image_path", str(folder), "--output_path", "sparse"
    yield f"mkdir -p sparse && colmap mapper {shlex.join(paths)}"
