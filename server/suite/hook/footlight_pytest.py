"""Loaded through PYTEST_PLUGINS by `footlight debug`.

Calls are held in Playwright's driver, which is Node. This adds what only Python knows to their messages.
"""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import signal
import sys
import sysconfig
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

Json = dict[str, Any]

HERE = Path(__file__).parent
LIBRARIES = (str(HERE), *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
# For the action inside an `expect_…` block to fail, and be held, before a wait with the same timeout.
WAIT_GRACE_MS = 500


class State:
    test: Json | None = None
    failure: Json | None = None
    unpassed = 0


class Clock:
    """Stands still during a hold, and with it the waits of Playwright's event loop and pytest-timeout's alarm."""

    def __init__(self) -> None:
        self.held_at: float | None = None
        self.held_for = 0.0
        self.alarm = 0.0

    def now(self) -> float:
        return (self.held_at or time.monotonic()) - self.held_for

    def set_held(self, is_held: bool) -> None:
        if is_held and self.held_at is None:
            self.held_at = time.monotonic()
            self.alarm = self.set_alarm(0)
        elif not is_held and self.held_at is not None:
            self.held_for += time.monotonic() - self.held_at
            self.held_at = None
            self.set_alarm(self.alarm)

    def give_time(self, seconds: float) -> None:
        self.held_for += seconds
        if alarm := self.set_alarm(0):
            self.set_alarm(alarm + seconds)

    @staticmethod
    def set_alarm(seconds: float) -> float:
        return signal.setitimer(signal.ITIMER_REAL, seconds)[0] if hasattr(signal, "setitimer") else 0.0


def is_users_own(file: str) -> bool:
    is_script_of_pytest = Path(file).stem in ("pytest", "py.test")
    return not (file.startswith((*LIBRARIES, "<")) or "site-packages" in file or is_script_of_pytest)


def frames() -> Iterator[FrameType]:
    """The sync API sends from a greenlet of its own, while the test's waits in that one's parent."""
    greenlet = importlib.import_module("greenlet").getcurrent()
    frame: FrameType | None = sys._getframe()
    while greenlet:
        while frame:
            yield frame
            frame = frame.f_back
        greenlet = greenlet.parent
        frame = greenlet.gr_frame if greenlet else None


def stack() -> list[Json]:
    own = (frame for frame in frames() if is_users_own(frame.f_code.co_filename))
    return [{"file": it.f_code.co_filename, "line": it.f_lineno, "function": it.f_code.co_name} for it in own]


def origins_in_use() -> list[Json]:
    """Where each link was made of the locator whose method is running."""
    for frame in frames():
        if "playwright" in frame.f_code.co_filename and "self" in frame.f_code.co_varnames:
            origins: list[Json] | None = getattr(frame.f_locals.get("self"), "__dict__", {}).get("footlight_origins")
            if origins:
                return origins
    return []


def track_origins(locator_class: Any) -> None:
    initialize = locator_class.__init__

    def initialize_with_origins(self: Any, *args: Any, **kwargs: Any) -> None:
        initialize(self, *args, **kwargs)
        own = [{**frame, "selector": getattr(self, "_selector", None)} for frame in stack()[:1]]
        inner = [it for each in (*args, *kwargs.values()) for it in getattr(each, "footlight_origins", [])]
        self.footlight_origins = own + origins_in_use() + [{**it, "selector": None} for it in inner]

    locator_class.__init__ = initialize_with_origins


def listen_for_holds(transport: Any) -> None:
    clock = Clock()
    deliver: Callable[[Json], None] = transport.on_message

    def on_message(message: Json) -> None:
        if message.get("method") == "__footlight__":
            clock.set_held(message["params"]["isHeld"])
            clock.give_time(message["params"].get("given", 0) / 1000)
        else:
            deliver(message)

    transport.on_message = on_message
    transport.footlight_clock = clock
    transport._loop.time = clock.now


def annotate_messages(transport_class: Any) -> None:
    send = transport_class.send

    def send_annotated(self: Any, message: Json) -> None:
        if State.test:
            if not hasattr(self, "footlight_clock"):
                listen_for_holds(self)
            note = {"stack": stack(), "origins": origins_in_use(), "test": State.test, "failure": State.failure}
            message = {**message, "footlight": note}
            State.failure = None
        send(self, message)

    transport_class.send = send_annotated


def lengthen_waits(waiter_class: Any) -> None:
    reject = waiter_class.reject_on_timeout

    def reject_later(self: Any, timeout: float, message: str) -> None:
        reject(self, timeout and timeout + WAIT_GRACE_MS, message)

    waiter_class.reject_on_timeout = reject_later


def remove_from_variable(name: str, separator: str, added: str) -> None:
    own = os.environ.pop(name, "").replace(separator + added, "").replace(added, "")
    if own:
        os.environ[name] = own


def hide_from_children() -> None:
    """Tests and their servers get the environment that they would have had. Only the driver keeps the hook."""
    transport = internal("transport")
    hooked, get_driver_env = os.environ.get("NODE_OPTIONS", ""), transport.get_driver_env
    transport.get_driver_env = lambda: {**get_driver_env(), "NODE_OPTIONS": hooked}
    quoted_hook = json.dumps(str(HERE.parent / "hook.cjs"), ensure_ascii=False)
    remove_from_variable("NODE_OPTIONS", " ", f"--require {quoted_hook}")
    remove_from_variable("PYTHONPATH", os.pathsep, str(HERE))
    remove_from_variable("PYTEST_PLUGINS", ",", __name__)


def internal(name: str) -> Any:
    """Older versions start the names of these modules with an underscore."""
    try:
        return importlib.import_module(f"playwright._impl.{name}")
    except ImportError:
        return importlib.import_module(f"playwright._impl._{name}")


def pytest_configure() -> None:
    with contextlib.suppress(ImportError):
        annotate_messages(internal("transport").PipeTransport)
        track_origins(internal("locator").Locator)
        track_origins(internal("locator").FrameLocator)
        lengthen_waits(internal("waiter").Waiter)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    only = json.loads((HERE.parent / "settings.json").read_text(encoding="utf-8"))["only"]
    if only:
        items[:] = [item for item in items if item.nodeid == only["id"]]
    State.unpassed = len(items)
    # Under xdist only the workers collect, so they have been started by now.
    with contextlib.suppress(ImportError):
        hide_from_children()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    names = {"id": item.nodeid, "titles": [item.name], "file": str(item.path), "project": ""}
    State.test = {**names, "retry": 0, "othersLeft": max(State.unpassed - 1, 0)}
    State.failure = None


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if not report.failed and (call.when == "call" or report.skipped):
        State.unpassed -= 1
    if not report.failed or not call.excinfo or call.when == "teardown":
        return
    places = [{"file": str(it.path), "line": it.lineno + 1, "function": it.name} for it in call.excinfo.traceback]
    own = [place for place in reversed(places) if is_users_own(str(place["file"]))]
    State.failure = {"message": call.excinfo.exconly(), "stack": own}
    # The next message carries the failure. This one goes before any fixture is torn down.
    page = getattr(item, "funcargs", {}).get("page")
    if page and "sync_api" in type(page).__module__:
        with contextlib.suppress(Exception):
            page.context.cookies()
