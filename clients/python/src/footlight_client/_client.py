"""The agent methods of one session."""

from __future__ import annotations

from base64 import b64decode
from contextlib import suppress
from typing import Any, Literal, TypeVar

from ._connection import Connection
from ._error import FootlightError
from ._handle import Handle, quote
from ._results import (
    ActionResult,
    Direction,
    ElementDetails,
    ElementList,
    Execution,
    LogLevel,
    LogLine,
    PageError,
    PerformanceMetrics,
    Rect,
    ScreenSummary,
    TreeSnapshot,
)
from ._stream import ErrorStream
from ._wire import read, write

T = TypeVar("T")


def connect(
    address: str = "localhost:8080",
    *,
    token: str | None = None,
    session_id: str | None = None,
    fresh: bool = False,
    base_url: str | None = None,
) -> Client:
    """Joins the session that the console shows, or that of `session_id`.

    A `fresh` session is closed with the client, and `base_url` is what its `navigate("/path")` starts from.
    """
    if fresh and session_id is not None:
        raise FootlightError("INVALID_REQUEST", "Give fresh or session_id, and not both.")
    if base_url is not None and not fresh:
        raise FootlightError("INVALID_REQUEST", "base_url needs fresh=True.")
    connection = Connection(address, token)
    try:
        if fresh:
            session_id = connection.call("createSession", write({"base_url": base_url}))["sessionId"]
        elif session_id is not None:
            # Fails now if there is no such session.
            connection.call("getTest", {"sessionId": session_id})
    except BaseException:
        connection.close()
        raise
    return Client(connection, session_id, owns_session=fresh)


class Client:
    """Made by `connect`. Several threads may use it at once. A `timeout_ms` of 0 is no limit."""

    def __init__(self, connection: Connection, session_id: str | None, *, owns_session: bool) -> None:
        self.session_id = session_id
        self._connection = connection
        self._owns_session = owns_session
        self._streams: set[ErrorStream] = set()
        connection.on_event = self._hear
        connection.on_close = self._end_streams

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_session:
            self._owns_session = False
            # The server, or the session, may have gone already.
            with suppress(FootlightError):
                self.call("closeSession")
        self._connection.close()

    def call(self, method: str, params: dict[str, Any] | None = None) -> Any:
        """Any method of the protocol, in this session, with the protocol's own names."""
        return self._connection.call(method, {"sessionId": self.session_id, **(params or {})})

    def cancel(self) -> None:
        """Whatever is running or waiting in the session ends with `CANCELLED`."""
        self.call("cancel")

    def get_by_role(self, role: str, *, name: str | None = None, exact: bool = False) -> Handle:
        """`name` is a part of the accessible name, in any case, or with `exact` the whole of it."""
        sign = "=" if exact else "*="
        return Handle(self, f"role={quote(role)}" + ("" if name is None else f" & label{sign}{quote(name)}"))

    def execute(self, code: str, *, timeout_ms: int | None = None) -> Execution:
        """Runs Playwright code as the console does."""
        return self._ask(Execution, "execute", code=code, timeout_ms=timeout_ms)

    def list_elements(
        self,
        *,
        role: str | None = None,
        type: str | None = None,
        text: str | None = None,
        key: str | None = None,
        selector: str | None = None,
        timeout_ms: int | None = None,
    ) -> ElementList:
        """All that are given must hold."""
        return self._ask(
            ElementList,
            "listElements",
            role=role,
            type=type,
            text=text,
            key=key,
            selector=selector,
            timeout_ms=timeout_ms,
        )

    def get_element_details(self, element_id: str, *, timeout_ms: int | None = None) -> ElementDetails:
        return self._ask(ElementDetails, "getElementDetails", element_id=element_id, timeout_ms=timeout_ms)

    def get_tree_snapshot(self, *, include_children: bool = True, timeout_ms: int | None = None) -> TreeSnapshot:
        return self._ask(TreeSnapshot, "getTreeSnapshot", include_children=include_children, timeout_ms=timeout_ms)

    def get_screen_summary(self, *, timeout_ms: int | None = None) -> ScreenSummary:
        return self._ask(ScreenSummary, "getScreenSummary", timeout_ms=timeout_ms)

    def tap(self, selector: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("tap", selector=selector, timeout_ms=timeout_ms)

    def tap_element(self, element_id: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("tapElement", element_id=element_id, timeout_ms=timeout_ms)

    def double_tap(self, selector: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("doubleTap", selector=selector, timeout_ms=timeout_ms)

    def long_press(
        self, selector: str, *, duration_ms: int | None = None, timeout_ms: int | None = None
    ) -> ActionResult:
        return self._act("longPress", selector=selector, duration_ms=duration_ms, timeout_ms=timeout_ms)

    def enter_text(
        self, selector: str, text: str, *, clear_first: bool = True, timeout_ms: int | None = None
    ) -> ActionResult:
        return self._act("enterText", selector=selector, text=text, clear_first=clear_first, timeout_ms=timeout_ms)

    def submit(self, selector: str | None = None, *, timeout_ms: int | None = None) -> ActionResult:
        """With no selector, presses Enter wherever the focus is."""
        return self._act("submit", selector=selector, timeout_ms=timeout_ms)

    def scroll(
        self,
        direction: Direction,
        *,
        amount: float | None = None,
        container_selector: str | None = None,
        timeout_ms: int | None = None,
    ) -> ActionResult:
        """`amount` is in CSS pixels, and is most of a screenful by default."""
        return self._act(
            "scroll", direction=direction, amount=amount, container_selector=container_selector, timeout_ms=timeout_ms
        )

    def drag(self, from_selector: str, to_selector: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("drag", from_selector=from_selector, to_selector=to_selector, timeout_ms=timeout_ms)

    def navigate(self, url: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("navigate", url=url, timeout_ms=timeout_ms)

    def navigate_back(self, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("navigateBack", timeout_ms=timeout_ms)

    def answer_dialog(self, accept: bool, *, text: str | None = None, timeout_ms: int | None = None) -> ActionResult:
        return self._act("answerDialog", accept=accept, text=text, timeout_ms=timeout_ms)

    def wait_for_element(self, selector: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("waitForElement", selector=selector, timeout_ms=timeout_ms)

    def wait_for_no_element(self, selector: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("waitForNoElement", selector=selector, timeout_ms=timeout_ms)

    def wait_for_text(self, text: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("waitForText", text=text, timeout_ms=timeout_ms)

    def wait_for_route(self, route_name: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("waitForRoute", route_name=route_name, timeout_ms=timeout_ms)

    def get_performance_metrics(
        self, *, window_ms: int | None = None, timeout_ms: int | None = None
    ) -> PerformanceMetrics:
        return self._ask(PerformanceMetrics, "getPerformanceMetrics", window_ms=window_ms, timeout_ms=timeout_ms)

    def reset_app_state(self, *, timeout_ms: int | None = None) -> ActionResult:
        return self._act("resetAppState", timeout_ms=timeout_ms)

    def get_errors(self, *, since_timestamp: float | None = None) -> list[PageError]:
        return read(list[PageError], self.call("getErrors", write({"since_timestamp": since_timestamp}))["errors"])

    def subscribe_errors(self) -> ErrorStream:
        """The page's errors from now on, until the stream is closed."""
        stream = ErrorStream(self._unsubscribe)
        self._streams.add(stream)
        self.call("subscribeErrors")
        return stream

    def get_logs(self, *, level: LogLevel | None = None, since_timestamp: float | None = None) -> list[LogLine]:
        """Of `level` and above."""
        params = write({"level": level, "since_timestamp": since_timestamp})
        return read(list[LogLine], self.call("getLogs", params)["logs"])

    def capture_screenshot(
        self, *, full_page: bool = False, rect: Rect | None = None, timeout_ms: int | None = None
    ) -> bytes:
        """A PNG."""
        params = write({"full_page": full_page, "rect": rect, "timeout_ms": timeout_ms})
        return b64decode(self.call("captureScreenshot", params)["base64"])

    def set_config(
        self,
        *,
        timeout_ms: int | None = None,
        viewport: tuple[int, int] | None = None,
        locale: str | None = None,
        timezone_id: str | None = None,
        color_scheme: Literal["light", "dark", "no-preference"] | None = None,
        reduced_motion: Literal["reduce", "no-preference"] | None = None,
        offline: bool | None = None,
        test_id_attribute: str | None = None,
    ) -> None:
        """`timeout_ms` is the default of the agent methods, and `viewport` is a width and a height."""
        config = {
            "timeout_ms": timeout_ms,
            "viewport": viewport and {"width": viewport[0], "height": viewport[1]},
            "locale": locale,
            "timezone_id": timezone_id,
            "color_scheme": color_scheme,
            "reduced_motion": reduced_motion,
            "offline": offline,
            "test_id_attribute": test_id_attribute,
        }
        self.call("setConfig", write(config))

    def _ask(self, kind: type[T], method: str, **params: Any) -> T:
        return read(kind, self.call(method, write(params)))

    def _act(self, method: str, **params: Any) -> ActionResult:
        return self._ask(ActionResult, method, **params)

    def _hear(self, method: str, params: Any) -> None:
        if method == "pageError":
            for stream in self._streams.copy():
                stream._add(read(PageError, params))

    def _end_streams(self) -> None:
        for stream in self._streams.copy():
            stream._end()

    def _unsubscribe(self, stream: ErrorStream) -> None:
        self._streams.discard(stream)
        if not self._streams:
            # With the connection or the session, the stream has gone too.
            with suppress(FootlightError):
                self.call("unsubscribeErrors")
