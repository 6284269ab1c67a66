"""A selector to come back to."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from ._error import FootlightError
from ._results import ActionResult, Element, ElementDetails

if TYPE_CHECKING:
    from ._client import Client


def quote(text: str) -> str:
    """Makes any text a selector's value: `f"text={quote(words)}"`."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


class Handle:
    """It is looked up anew at each use, so it survives a re-render."""

    def __init__(self, client: Client, selector: str) -> None:
        self._client = client
        self.selector = selector

    def nth(self, index: int) -> Handle:
        """Of the visible matches, counted from 0."""
        return Handle(self._client, f"{self.selector} & visible=true & nth={index}")

    def tap(self, *, timeout_ms: int | None = None) -> ActionResult:
        return self._client.tap(self.selector, timeout_ms=timeout_ms)

    def fill(self, text: str, *, timeout_ms: int | None = None) -> ActionResult:
        return self._client.enter_text(self.selector, text, timeout_ms=timeout_ms)

    def wait_for(self, *, timeout_ms: int | None = None) -> ActionResult:
        return self._client.wait_for_element(self.selector, timeout_ms=timeout_ms)

    def wait_for_gone(self, *, timeout_ms: int | None = None) -> ActionResult:
        return self._client.wait_for_no_element(self.selector, timeout_ms=timeout_ms)

    def all(self, *, timeout_ms: int | None = None) -> list[Element]:
        """The visible matches. It does not wait."""
        found = self._client.list_elements(selector=self.selector, timeout_ms=timeout_ms)
        return [element for element in found.elements if element.visible]

    def element(self, *, timeout_ms: int | None = None) -> ElementDetails:
        """Waits for the one visible match."""
        found: list[Element] = []
        while not found:
            self.wait_for(timeout_ms=timeout_ms)
            found = self.all(timeout_ms=timeout_ms)
        if len(found) > 1:
            message = f"{self.selector} matches {len(found)} elements. Give a name, or use nth()."
            details = {"selector": self.selector, "elements": [asdict(element) for element in found[:10]]}
            raise FootlightError("STRICT_MODE_VIOLATION", message, details)
        try:
            return self._client.get_element_details(found[0].id, timeout_ms=timeout_ms)
        except FootlightError as error:
            if error.code != "ELEMENT_NOT_FOUND":
                raise
            # The page has drawn it anew since it was listed.
            return ElementDetails(**vars(found[0]), locator=None)

    def text(self, *, timeout_ms: int | None = None) -> str:
        """A field's text is its value."""
        return self.element(timeout_ms=timeout_ms).text
