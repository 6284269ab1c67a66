"""What the agent methods give."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

Direction = Literal["up", "down", "left", "right"]
LogLevel = Literal["debug", "info", "warning", "error"]


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Element:
    id: str
    """Names this element for as long as it lives."""
    role: str
    label: str
    text: str
    """A field's text is its value."""
    key: str | None
    """The test id."""
    type: str
    attrs: dict[str, str]
    bounds: Rect | None
    enabled: bool
    visible: bool


@dataclass(frozen=True)
class ElementDetails(Element):
    locator: str | None
    """As Playwright code, in JavaScript."""


@dataclass(frozen=True)
class ElementList:
    elements: list[Element]
    truncated: bool


@dataclass(frozen=True)
class TreeNode(Element):
    child_count: int
    children: list[TreeNode]


@dataclass(frozen=True)
class TreeRoot:
    role: str
    type: str
    label: str
    """The page's title."""
    child_count: int
    children: list[TreeNode]


@dataclass(frozen=True)
class TreeSnapshot:
    root: TreeRoot
    truncated: bool


@dataclass(frozen=True)
class SummaryElement:
    id: str
    role: str
    label: str


@dataclass(frozen=True)
class Flow:
    name: str
    steps: str


@dataclass(frozen=True)
class ScreenSummary:
    screen_title: str
    url: str
    primary_actions: list[str]
    elements: list[SummaryElement]
    truncated: bool
    flows: list[Flow]


@dataclass(frozen=True)
class Dialog:
    id: int
    type: str
    message: str


@dataclass(frozen=True)
class ActionResult:
    status: Literal["ok"]
    matched_element_id: str | None
    code: str
    """The Playwright that it amounted to."""
    dialog: Dialog | None
    """One that the action has opened. The page is blocked until `answer_dialog`."""


@dataclass(frozen=True)
class PageError:
    timestamp: float
    """Milliseconds since 1970."""
    type: Literal["exception", "console"]
    message: str
    stack: str


@dataclass(frozen=True)
class LogLine:
    timestamp: float
    level: LogLevel
    message: str


@dataclass(frozen=True)
class PerformanceMetrics:
    mean_frame_time_ms: float
    p99_frame_time_ms: float
    janky_frames: int
    fps: float
    frames: int
    window_ms: float
    """How long the figures cover."""


@dataclass(frozen=True)
class Execution:
    kind: Literal["action", "extraction"]
    type: str
    """Such as `string`, `array` or `locator`."""
    value: Any
    duration_ms: int
    javascript: str | None
    """What ran, when the code was in another of Playwright's languages."""
