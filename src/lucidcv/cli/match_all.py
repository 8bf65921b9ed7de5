"""`lucidcv match-all`."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from time import perf_counter
from typing import Annotated

import numpy as np
import typer

from ..distributed.chunks import Pair, match_in_chunks, tiled_pairs
from ..distributed.cluster import Workers, connect
from ..distributed.pairs import match_on_workers
from ..features.matching.results import Matches
from .changes import Folder, follow_folder
from .collection import Collection, find_files, store_features
from .console import DeviceOption, complain, progress_bars, report, use_device, workplace
from .features import CountOption, CrossCheckOption, Detector, DetectorOption, FeatureReader, NormOption, RatioOption
from .files.colmap import Database, open_database
from .files.outputs import check_outputs
from .files.pair_list import read_pairs
from .verification import closing_lines, verify_database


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
    """Match and verify every pair of a folder's files, into a database for `colmap mapper`.

    An unreadable file is reported and skipped. Run the same command again to resume after an interruption, or to take
    in new files: finished pairs are kept.
    """
    start = perf_counter()
    files = Folder(folder, find_files(folder))
    listed = read_pairs(pair_list, files.names) if pair_list else None
    wanted = set(files.names if listed is None else chain.from_iterable(listed))
    check_outputs([output], [pair_list] if pair_list else [])
    settings = {"features": detector, "max-features": count, "norm": norm, "ratio": ratio, "cross-check": cross_check}
    with ExitStack() as stack:
        match: Callable[..., Iterator[tuple[Pair, Matches]]]
        if scheduler is None:
            where, match, workers = workplace(device), match_in_chunks, None
        else:
            # Dask logs tracebacks for what it recovers from, and for what we report in a line.
            stack.callback(logging.disable, logging.root.manager.disable)
            logging.disable(logging.ERROR)
            workers = Workers(stack.enter_context(connect(scheduler)), on_waiting=complain)
            where, match = f"the cluster at {scheduler}", partial(match_on_workers, workers)
            if device:
                use_device(device)
        database = stack.enter_context(open_database(output, settings))
        # COLMAP reads pixels as they are stored, whatever EXIF says.
        reader = FeatureReader(detector, count, norm, upright=False, companions=[folder / n for n in files.names])
        follow_folder(database, files, reader)
        progress = stack.enter_context(progress_bars())

        names = sorted(wanted | (database.images().keys() & files.names))
        readable = store_features(database, files, progress.track(names, description="Files"), reader)
        sets = Collection(database, folder, [name for name in readable if name in wanted], norm)
        pairs, total = _pairs(sets, listed)
        advance = partial(progress.advance, progress.add_task("Pairs", total=total))
        matched = found = 0
        waiting = _unfinished(database, sets, pairs, advance)
        for (i, j), matches in match(sets, waiting, norm=sets.norm.code, ratio=ratio, cross_check=cross_check):
            queries = np.flatnonzero(matches.indices >= 0)
            database.add_pair(sets.images[i], sets.images[j], np.column_stack([queries, matches.indices[queries]]))
            matched, found = matched + 1, found + len(queries)
            advance()
        geometries = database.geometries()
        verify_database(geometries, workers, progress)
        outcome = list(closing_lines(geometries, output, folder))
    report(
        f"{found} matches in {matched} pairs of {len(sets)} files ({sets.norm}) on {where} "
        f"in {perf_counter() - start:.1f} s",
        f"{total - matched} pairs were finished before; {len(wanted) - len(sets.names)} files were skipped",
        *outcome,
    )


def _pairs(sets: Collection, listed: list[tuple[str, str]] | None) -> tuple[Iterable[Pair], int]:
    """The pairs as numbers of sets, and how many they are."""
    count, numbers = len(sets.names), sets.numbers
    stale = [(numbers[first], numbers[second]) for first, second in sets.stale]
    if listed is None:
        others = [pair for pair in stale if max(pair) >= count]
        return chain(tiled_pairs(count), others), math.comb(count, 2) + len(others)
    numbered = ((numbers.get(first, count), numbers.get(second, count)) for first, second in listed)
    pairs = dict.fromkeys(chain((pair for pair in numbered if max(pair) < count), stale))
    return pairs, len(pairs)


def _unfinished(
    database: Database, sets: Collection, pairs: Iterable[Pair], on_finished: Callable[[], None]
) -> Iterator[Pair]:
    for i, j in pairs:
        if database.has_pair(sets.images[i], sets.images[j]):
            on_finished()
        else:
            yield i, j
