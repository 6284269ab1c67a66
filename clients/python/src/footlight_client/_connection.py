"""The socket: a thread matches replies to calls and hands on events, so that any thread may call."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from itertools import count
from threading import Lock, Thread
from typing import Any
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ._error import FootlightError, connection_closed

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def _open_socket(address: str, token: str | None, owner: ExitStack) -> ClientConnection:
    """Takes the address as Footlight prints it, which may have the token in it, or just a host and port."""
    place = "that address"
    try:
        url = urlsplit(address if "://" in address else f"http://{address}")
        place = url.netloc
        token = token or parse_qs(url.query).get("token", [""])[0]
        socket = connect(
            f"{url.scheme.replace('http', 'ws')}://{place}{url.path.removesuffix('/ws').rstrip('/')}/ws",
            additional_headers={"Authorization": f"Bearer {token}"} if token else None,
            proxy=None if url.hostname in _LOOPBACK else True,
            # A screenshot of a long page is large.
            max_size=256 << 20,
        )
        return owner.enter_context(socket)
    except (OSError, ValueError, WebSocketException) as error:
        is_unauthorized = isinstance(error, InvalidStatus) and error.response.status_code == 401
        cause = "the token is missing or wrong" if is_unauthorized else error
        raise FootlightError("CONNECTION_FAILED", f"Cannot connect to Footlight at {place}: {cause}") from error


class Connection:
    def __init__(self, address: str, token: str | None) -> None:
        self.on_event: Callable[[str, Any], None] = lambda method, params: None
        self.on_close: Callable[[], None] = lambda: None
        self._owner = ExitStack()
        self._socket = _open_socket(address, token, self._owner)
        self._ids = count(1)
        self._lock = Lock()
        self._pending: dict[int, Future[dict[str, Any]]] = {}
        self._is_open = True
        self._reader = Thread(target=self._read, name="footlight-client", daemon=True)
        self._reader.start()

    def call(self, method: str, params: dict[str, Any]) -> Any:
        reply: Future[dict[str, Any]] = Future()
        with self._lock:
            if not self._is_open:
                raise connection_closed()
            call_id = next(self._ids)
            request = json.dumps({"id": call_id, "method": method, "params": params}, allow_nan=False)
            self._pending[call_id] = reply
        # The reader fails the call.
        with suppress(ConnectionClosed):
            self._socket.send(request)
        message = reply.result()
        if error := message.get("error"):
            raise FootlightError(error["code"], error["message"], error.get("details"))
        return message.get("result")

    def close(self) -> None:
        self._owner.close()
        self._reader.join()

    def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                for frame in self._socket:
                    if isinstance(frame, str):
                        self._deliver(json.loads(frame))
        finally:
            with self._lock:
                self._is_open = False
                unanswered, self._pending = self._pending, {}
            for reply in unanswered.values():
                reply.set_exception(connection_closed())
            self.on_close()

    def _deliver(self, message: dict[str, Any]) -> None:
        if "id" not in message:
            self.on_event(message["method"], message.get("params"))
            return
        with self._lock:
            reply = self._pending.pop(message["id"], None)
        if reply:
            reply.set_result(message)
