"""A page's errors as they come."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from threading import Condition

from ._error import FootlightError, connection_closed
from ._results import PageError

_KEPT = 1000


class ErrorStream:
    """Keeps the last 1,000 errors that have not been read."""

    def __init__(self, unsubscribe: Callable[[ErrorStream], None]) -> None:
        self._unsubscribe = unsubscribe
        self._errors: deque[PageError] = deque(maxlen=_KEPT)
        self._changed = Condition()
        self._has_ended = False

    def next(self, *, timeout_ms: int = 5000) -> PageError:
        """Waits for an error. 0 is no limit."""
        if error := self._take(timeout_ms / 1000 or None):
            return error
        raise connection_closed() if self._has_ended else FootlightError("TIMEOUT", f"No error in {timeout_ms} ms.")

    def close(self) -> None:
        self._end()
        self._unsubscribe(self)

    def __iter__(self) -> Iterator[PageError]:
        """Goes on until the stream or the connection closes."""
        while error := self._take(None):
            yield error

    def __enter__(self) -> ErrorStream:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _take(self, seconds: float | None) -> PageError | None:
        with self._changed:
            self._changed.wait_for(lambda: self._errors or self._has_ended, seconds)
            return self._errors.popleft() if self._errors else None

    def _add(self, error: PageError) -> None:
        with self._changed:
            self._errors.append(error)
            self._changed.notify()

    def _end(self) -> None:
        with self._changed:
            self._has_ended = True
            self._changed.notify_all()
