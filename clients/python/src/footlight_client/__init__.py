"""A small typed client for Footlight's agent protocol."""

from ._client import Client, connect
from ._error import FootlightError
from ._handle import Handle, quote
from ._results import (
    ActionResult,
    Dialog,
    Direction,
    Element,
    ElementDetails,
    ElementList,
    Execution,
    Flow,
    LogLevel,
    LogLine,
    PageError,
    PerformanceMetrics,
    Rect,
    ScreenSummary,
    SummaryElement,
    TreeNode,
    TreeRoot,
    TreeSnapshot,
)
from ._stream import ErrorStream

__all__ = [
    "ActionResult",
    "Client",
    "Dialog",
    "Direction",
    "Element",
    "ElementDetails",
    "ElementList",
    "ErrorStream",
    "Execution",
    "Flow",
    "FootlightError",
    "Handle",
    "LogLevel",
    "LogLine",
    "PageError",
    "PerformanceMetrics",
    "Rect",
    "ScreenSummary",
    "SummaryElement",
    "TreeNode",
    "TreeRoot",
    "TreeSnapshot",
    "connect",
    "quote",
]
