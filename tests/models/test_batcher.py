import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cgec_desk.models.batcher import Batcher


def test_requests_that_come_during_a_batch_make_the_next():
    batches, started = [], threading.Event()

    def double(numbers):
        batches.append(sorted(numbers))
        started.set()
        while numbers == [0] and len(batcher._waiting) < 5:
            time.sleep(0.001)
        return [2 * number for number in numbers]

    batcher = Batcher(double)
    with ThreadPoolExecutor(6) as pool:
        first = pool.submit(batcher, 0)
        started.wait()
        assert [*pool.map(batcher, range(1, 6)), first.result()] == [2, 4, 6, 8, 10, 0]
    assert batches == [[0], [1, 2, 3, 4, 5]]


def test_a_failure_reaches_every_caller_and_the_next_batch_runs():
    def invert(numbers):
        time.sleep(0.01)
        return [1 / number for number in numbers]

    batcher = Batcher(invert)
    with ThreadPoolExecutor(8) as pool:
        for answer in [pool.submit(batcher, 0) for _ in range(8)]:
            with pytest.raises(ZeroDivisionError):
                answer.result(timeout=10)
    assert batcher(4) == 0.25
