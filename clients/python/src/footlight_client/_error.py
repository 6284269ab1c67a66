"""The one error that the client raises."""

from typing import Any


class FootlightError(Exception):
    """`code` is the protocol's, such as `TIMEOUT`, or else `CONNECTION_FAILED` or `CONNECTION_CLOSED`."""

    def __init__(self, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code = code
        self.message = message
        self.details = details or {}

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def connection_closed() -> FootlightError:
    return FootlightError("CONNECTION_CLOSED", "The connection to Footlight has closed.")
