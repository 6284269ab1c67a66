"""A user's script: `python tour.py ADDRESS SHOP PLAYGROUND`. It calls every method of the installed package."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

from footlight_client import FootlightError, Rect, connect, quote

address, shop, playground = sys.argv[1:]
token = os.environ["TOKEN"]
AWKWARD = "Say \"hi\" & 'bye' | [x] \\"
threads = ThreadPoolExecutor()


def failure(code, call, *args, **options):
    try:
        call(*args, **options)
    except FootlightError as error:
        assert error.code == code, error
        return error
    raise AssertionError(f"expected {code}")


assert files("footlight_client").joinpath("py.typed").is_file()
assert "token" in failure("CONNECTION_FAILED", connect, address, token="guess").message
failure("INVALID_REQUEST", connect, address, token=token, session_id="gone")
person = connect(address.removeprefix("http://"), token=token)

with connect(address, token=token, fresh=True, base_url=shop) as app:
    app.set_config(timeout_ms=30_000, viewport=(1000, 700), color_scheme="dark")
    app.navigate("/")
    app.get_by_role("link", name="log in").tap()
    app.wait_for_route("/login")
    greeted = threads.submit(app.wait_for_text, "Hello, demo")
    app.get_by_role("textbox", name="Username").fill("de")
    app.enter_text('label="Username"', "mo", clear_first=False)
    app.enter_text('label="Password"', "footlight")
    app.submit()
    app.get_by_role("button", name="Sign in").wait_for_gone()
    greeting = app.get_element_details(greeted.result().matched_element_id)
    assert (greeting.key, greeting.text) == ("greeting", "Hello, demo") and greeting.bounds.width > 0
    assert greeting.locator

    with connect(f"{address}/?token={token}", session_id=app.session_id) as guest:
        assert guest.execute("page.viewportSize()").value == {"width": 1000, "height": 700}
    assert "Log in" in [element.label for element in person.get_screen_summary().elements]
    app.reset_app_state()
    app.get_by_role("link", name="Log in").wait_for()

    app.navigate(playground)
    button = app.get_by_role("button", name=AWKWARD, exact=True)
    assert button.text() == AWKWARD
    assert app.get_by_role("button").nth(1).text() == "Throw"
    failure("STRICT_MODE_VIOLATION", app.get_by_role("button").text)
    assert app.tap_element(button.element().id).dialog.type == "prompt"
    app.answer_dialog(True, text=AWKWARD)
    app.wait_for_element(f"role=status & text={quote(AWKWARD)}")

    with app.subscribe_errors() as errors:
        app.double_tap("text=Throw")
        first = errors.next(timeout_ms=30_000)
        assert "Boom" in first.message and next(iter(errors)).type == "exception"
        failure("TIMEOUT", errors.next, timeout_ms=10)
    assert app.get_errors()[0] == first
    assert app.get_errors(since_timestamp=first.timestamp + 600_000) == []
    assert {line.level for line in app.get_logs(level="error")} == {"error"}

    assert "delay: 60" in app.long_press("key=pad", duration_ms=60).code
    assert "dragTo" in app.drag("key=pad", "role=status").code
    assert "wheel(0, 30)" in app.scroll("down", amount=30, container_selector="key=pad").code
    assert [element.key for element in app.list_elements(key="pad").elements] == ["pad"]
    assert app.get_tree_snapshot().root.children[0].label == AWKWARD
    assert app.get_tree_snapshot(include_children=False).root.children == []
    assert app.get_performance_metrics(window_ms=1000).p99_frame_time_ms > 0
    assert app.capture_screenshot(rect=Rect(0, 0, 40, 30))[16:24] == bytes([0, 0, 0, 40, 0, 0, 0, 30])
    assert failure("INVALID_SELECTOR", app.tap, 'text="open').details["column"] == 6
    app.navigate_back()
    app.wait_for_no_element("key=pad")
    app.cancel()

failure("CONNECTION_CLOSED", app.get_errors)
assert app.session_id not in str(person.call("listSessions"))

errors = person.subscribe_errors()
pending = threads.submit(person.wait_for_text, "Never", timeout_ms=0)
print("Waiting for the server to go", flush=True)
failure("CONNECTION_CLOSED", pending.result)
assert list(errors) == []
person.close()
