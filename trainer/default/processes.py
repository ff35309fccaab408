"""Long work, shared among processes."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from cgec_desk.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_processes(
    work: Callable[[Item], Result], items: Sequence[Item], most: int, progress: Progress, step: str, chunk: int = 1
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in order, from one process a core and `most` in all."""
    with ProcessPoolExecutor(min(os.cpu_count() or 1, most), multiprocessing.get_context("spawn")) as pool:
        for done, pair in enumerate(zip(items, pool.map(work, items, chunksize=chunk), strict=True), 1):
            yield pair
            progress(step, done, len(items))
