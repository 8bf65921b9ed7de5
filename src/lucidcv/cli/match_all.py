"""`lucidcv match-all`."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated

import numpy as np
import typer

from ..distributed import match_pairs as match_on_cluster
from ..distributed.chunks import Pair, match_in_chunks, tiled_pairs
from ..distributed.cluster import connect
from ..features.matching.results import Matches
from .collection import Collection, check_same_folder, find_files, store_features
from .console import DeviceOption, complain, console, progress_bars, use_device, workplace
from .features import CountOption, CrossCheckOption, Detector, DetectorOption, FeatureReader, NormOption, RatioOption
from .files.access import check_outputs
from .files.colmap import Database, open_database
from .files.pair_list import read_pairs


def match_all(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Photographs or descriptor files, at any depth.")],
    output: Annotated[Path, typer.Option(metavar="DB", help="The COLMAP database.")] = Path("matches.db"),
    pair_list: Annotated[
        Path | None, typer.Option("--pairs", metavar="FILE", help="Match only these pairs: two names to a line.")
    ] = None,
    ratio: RatioOption = 0.8,
    cross_check: CrossCheckOption = True,
    norm: NormOption = None,
    detector: DetectorOption = Detector.ORB,
    count: CountOption = 5000,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Match on the Dask cluster at this address.")
    ] = None,
    device: DeviceOption = None,
) -> None:
    """Match every pair of a folder's files into a COLMAP database.

    An unreadable file is reported and skipped. Run the same command again to resume after an interruption, or to take
    in new files: finished pairs are kept.
    """
    start = perf_counter()
    names = find_files(folder)
    listed = read_pairs(pair_list, names) if pair_list else None
    if listed is not None:
        names = sorted({name for pair in listed for name in pair})
    check_outputs([output], [])
    settings = {"features": detector, "max-features": count, "norm": norm, "ratio": ratio, "cross-check": cross_check}
    with ExitStack() as stack:
        match: Callable[..., Iterator[tuple[Pair, Matches]]]
        if scheduler is None:
            where, match = workplace(device), match_in_chunks
        else:
            # Dask logs tracebacks for what it recovers from, and for what we report in a line.
            stack.callback(logging.disable, logging.root.manager.disable)
            logging.disable(logging.ERROR)
            client = stack.enter_context(connect(scheduler))
            where, match = f"the cluster at {scheduler}", partial(match_on_cluster, client)
            if device:
                use_device(device)
            if not client.nthreads():
                complain(f"waiting for a worker; start one with `dask worker {scheduler}`")
        database = stack.enter_context(open_database(output, settings))
        check_same_folder(database, folder)
        progress = stack.enter_context(progress_bars())

        # COLMAP reads pixels as they are stored, whatever EXIF says.
        reader = FeatureReader(detector, count, norm, upright=False)
        readable = list(store_features(database, folder, progress.track(names, description="Files"), reader))
        sets = Collection(database, folder, readable, norm)
        pairs, total = _pairs(sets, listed)
        advance = partial(progress.advance, progress.add_task("Pairs", total=total))
        matched = found = 0
        waiting = _unfinished(database, sets, pairs, advance)
        for (i, j), matches in match(sets, waiting, norm=sets.norm.code, ratio=ratio, cross_check=cross_check):
            queries = np.flatnonzero(matches.indices >= 0)
            database.add_pair(sets.images[i], sets.images[j], np.column_stack([queries, matches.indices[queries]]))
            matched, found = matched + 1, found + len(queries)
            advance()
    console().print(
        f"{found} matches in {matched} pairs of {len(sets)} files ({sets.norm}) on {where} "
        f"in {perf_counter() - start:.1f} s",
        f"{total - matched} pairs were finished before; {len(names) - len(sets)} files were skipped",
        f"wrote {output}",
        sep="\n",
        soft_wrap=True,
    )


def _pairs(sets: Collection, listed: list[tuple[str, str]] | None) -> tuple[Iterable[Pair], int]:
    """The pairs as numbers of sets, and how many they are."""
    if listed is None:
        return tiled_pairs(len(sets)), math.comb(len(sets), 2)
    numbers = {name: number for number, name in enumerate(sets.names)}
    pairs = [(numbers[first], numbers[second]) for first, second in listed if first in numbers and second in numbers]
    return pairs, len(pairs)


def _unfinished(
    database: Database, sets: Collection, pairs: Iterable[Pair], on_finished: Callable[[], None]
) -> Iterator[Pair]:
    for i, j in pairs:
        if database.has_pair(sets.images[i], sets.images[j]):
            on_finished()
        else:
            yield i, j
