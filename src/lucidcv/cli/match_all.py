"""`lucidcv match-all`."""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

import numpy as np
import typer

from ..distributed.chunks import match_in_chunks, tiled_pairs
from ..distributed.cluster import Workers, connect
from ..distributed.pairs import match_on_workers
from ..features.matching.pairs import Pair
from ..features.matching.results import Matches
from ..features.verification.ransac import expect_fitting
from .changes import Folder, follow_folder
from .collection import Collection, find_files, store_features
from .console import DeviceOption, complain, counted, progress_bars, report, use_device, use_device_or_host
from .detection import Detector
from .feature_reader import FeatureReader
from .files.colmap import Database, open_database
from .files.outputs import check_outputs
from .files.pair_list import read_pairs
from .files.stderr import python_stderr_apart
from .match_options import COUNT, CROSS_CHECK, DETECTOR, Norm, NormOption, RatioOption
from .verification import closing_lines, verify_database

_DEFAULTS = {"features": Detector.SIFT, "max-features": 12_000, "norm": None, "ratio": 0.8, "cross-check": True}


def match_all(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Photographs or descriptor files, at any depth.")],
    output: Annotated[Path, typer.Option(metavar="DB", help="The COLMAP database.")] = Path("matches.db"),
    pair_list: Annotated[
        Path | None, typer.Option("--pairs", metavar="FILE", help="Match only these pairs: two names to a line.")
    ] = None,
    sequential: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Match each file with the next N only, and any --pairs besides."),
    ] = None,
    ratio: RatioOption = None,
    cross_check: Annotated[bool | None, CROSS_CHECK] = None,
    norm: NormOption = None,
    detector: Annotated[Detector | None, DETECTOR] = None,
    count: Annotated[int | None, COUNT] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Match on the Dask cluster at this address.")
    ] = None,
    device: DeviceOption = None,
) -> None:
    """Match and verify every pair of a folder's files, into a database for `colmap mapper`.

    An unreadable file is reported and skipped. Run the same command again to resume after an interruption, or to take
    in new files: finished pairs are kept, and so are the options.

    A new job has --features sift --max-features 12000 --ratio 0.8 --cross-check.
    """
    start = perf_counter()
    files = Folder(folder, find_files(folder))
    listed = read_pairs(pair_list, files.names) if pair_list else None
    wanted = set(files.names if listed is None or sequential else chain.from_iterable(listed))
    check_outputs([output], [pair_list] if pair_list else [])
    options = {"features": detector, "max-features": count, "norm": norm, "ratio": ratio, "cross-check": cross_check}
    asked = {name: value for name, value in options.items() if value is not None}
    defaults = _DEFAULTS | ({"features": Detector.ORB} if norm and norm.counts_bits else {})
    with ExitStack() as stack:
        match: Callable[..., Iterator[tuple[Pair, Matches]]]
        if scheduler is None:
            where, match, workers = use_device_or_host(device), match_in_chunks, None
            expect_fitting()
        else:
            # Dask logs tracebacks for what it recovers from, and for what we report in a line.
            stack.callback(logging.disable, logging.root.manager.disable)
            logging.disable(logging.ERROR)
            workers = Workers(stack.enter_context(connect(scheduler)), on_waiting=complain)
            where, match = f"the cluster at {scheduler}", partial(match_on_workers, workers)
            if device:
                use_device(device)
        database = stack.enter_context(open_database(output, asked, defaults))
        reader = _reader(database.settings, files)
        follow_folder(database, files, reader)
        stack.enter_context(python_stderr_apart())
        progress = stack.enter_context(progress_bars())

        names = sorted(wanted | (database.images().keys() & files.names))
        advance = partial(progress.advance, progress.add_task("Files", total=len(names)))
        readable = store_features(database, files, names, reader, advance)
        sets = Collection(database, folder, [name for name in readable if name in wanted], reader.norm)
        if sequential:
            listed = [*_neighbours(sets.names, sequential), *(listed or ())]
        pairs, total = _pairs(sets, listed)
        advance = partial(progress.advance, progress.add_task("Pairs", total=total))
        matched = found = 0
        waiting = _unfinished(database, sets, pairs, advance)
        filters = {"ratio": database.settings["ratio"], "cross_check": database.settings["cross-check"]}
        for (i, j), matches in match(sets, waiting, norm=sets.norm.code, **filters):
            queries = np.flatnonzero(matches.indices >= 0)
            database.add_pair(sets.images[i], sets.images[j], np.column_stack([queries, matches.indices[queries]]))
            matched, found = matched + 1, found + len(queries)
            advance()
        geometries = database.geometries()
        verify_database(geometries, workers, progress)
        outcome = list(closing_lines(geometries, output, folder))
    report(
        f"{counted(found, 'match', 'matches')} in {counted(matched, 'pair', 'pairs')} "
        f"of {counted(len(sets), 'file', 'files')} ({sets.norm}) on {where} in {perf_counter() - start:.1f} s",
        f"{counted(total - matched, 'pair was', 'pairs were')} finished before; "
        f"{counted(len(wanted) - len(sets.names), 'file was', 'files were')} skipped",
        *outcome,
    )


def _reader(settings: Mapping[str, Any], files: Folder) -> FeatureReader:
    return FeatureReader(
        Detector(settings["features"]),
        settings["max-features"],
        settings["norm"] and Norm(settings["norm"]),
        upright=False,  # COLMAP reads pixels as they are stored, whatever EXIF says
        for_colmap=settings["format"] > 1,
        # The device's SIFT differs in the last bits, so a file with new metadata would count as changed.
        on_host=settings["format"] == 1 and settings["features"] == Detector.SIFT,
        all_files=[files.path / name for name in files.names],
    )


def _neighbours(names: Sequence[str], count: int) -> Iterator[tuple[str, str]]:
    """Each name with the next `count`, in the order in which frame9 comes before frame10."""

    def parts(name: str) -> list[Any]:
        return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", name))]

    ordered = sorted(names, key=parts)
    for place, name in enumerate(ordered, 1):
        yield from ((min(name, other), max(name, other)) for other in ordered[place : place + count])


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
