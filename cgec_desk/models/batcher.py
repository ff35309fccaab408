"""Calls from many threads, answered together."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Generic, TypeVar

Request = TypeVar("Request")
Result = TypeVar("Result")


class Batcher(Generic[Request, Result]):
    """Requests that arrive while a batch runs make the next batch, so a lone one never waits."""

    def __init__(self, run: Callable[[list[Request]], Iterable[Result]]) -> None:
        self._run = run
        self._waiting: list[tuple[Request, Future[Result]]] = []
        self._busy = False
        self._changed = threading.Condition()

    def __call__(self, request: Request) -> Result:
        answer: Future[Result] = Future()
        with self._changed:
            self._waiting.append((request, answer))
            self._changed.wait_for(lambda: answer.done() or not self._busy)
            if answer.done():
                return answer.result()
            batch, self._waiting, self._busy = self._waiting, [], True
        try:
            for (_, own), result in zip(batch, list(self._run([asked for asked, _ in batch])), strict=True):
                own.set_result(result)
        except BaseException as error:  # Even an interrupt must release the threads that wait.
            for _, own in batch:
                if not own.done():
                    own.set_exception(error)
            raise
        finally:
            with self._changed:
                self._busy = False
                self._changed.notify_all()
        return answer.result()
