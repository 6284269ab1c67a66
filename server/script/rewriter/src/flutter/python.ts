// The part of a file for pytest-playwright that a Flutter app needs.
import type { TestToExport } from '../generated';
import { snakeCase } from '../python/file';
import { quote } from '../text';
import { ADAPTER_COMMENT, adapterScript, DRAG_STEPS, methodsByUse, SEARCH_MS } from './adapter';

export const FLUTTER_MODULES = ['contextlib', 'time', 'typing'];
export const FLUTTER_CLASSES = ['BrowserContext', 'Error', 'Locator', 'LocatorAssertions', 'expect'];

export function flutterSupport(test: TestToExport): string {
  const uses = methodsByUse().map(([use, names]) => `        "${use}": "${names.replace(/\w+/g, snakeCase)}",`);
  return `@pytest.fixture(autouse=True)
def support_flutter(context: BrowserContext, monkeypatch: pytest.MonkeyPatch) -> None:
    """Flutter draws on a canvas and answers late. This makes locators wait for it, and scroll its lazy lists."""
    context.add_init_script(FLUTTER_ADAPTER)

    def ready(locator: Locator, use: str, timeout: typing.Any) -> None:
        attempt = "(found, args) => globalThis.footlightFlutter?.ready(found, ...args)"
        began = time.monotonic()
        # Any error is for the call itself to report.
        with contextlib.suppress(Error):
            while (waited := (time.monotonic() - began) * 1000) < max(timeout or 0, ${SEARCH_MS}):
                is_late = bool(timeout) and waited > timeout
                if locator.evaluate_all(attempt, [repr(locator), use, is_late]) is not False:
                    return

    def wrap_action(name: str, use: str) -> None:
        call = getattr(Locator, name)

        def action(locator: Locator, *args: typing.Any, **options: typing.Any) -> typing.Any:
            timeout = options.get("timeout")
            if options.get("state") in ("hidden", "detached"):
                return call(locator, *args, **options)
            is_gesture = options.get("delay") or options.get("position") or options.get("click_count", 1) > 1
            ready(locator, "point" if use == "tap" and is_gesture else use, timeout)
            if name == "drag_to":
                ready(args[0], "drop", timeout)
                options["steps"] = max(options.get("steps", 0), ${DRAG_STEPS})
            if name in ("check", "uncheck", "set_checked") and not options.get("trial"):
                checked = args[0] if args else name == "check"
                if locator.is_checked() != checked:
                    locator.click(**options)
                return expect(locator).to_be_checked(checked=checked, timeout=timeout)
            result = call(locator, *args, **options)
            if use == "tap":
                with contextlib.suppress(Error):
                    locator.page.evaluate("globalThis.footlightFlutter?.settle()")
            return result

        monkeypatch.setattr(Locator, name, action)

    def wrap_assertion(name: str) -> None:
        call = getattr(LocatorAssertions, name)

        def assertion(subject: typing.Any, *args: typing.Any, **options: typing.Any) -> None:
            is_of_many = name.endswith(("_text", "_class")) and isinstance(args[0], list)
            if not is_of_many and options.get("visible", True) and options.get("attached", True):
                ready(subject.about, "read", options.get("timeout") or 5000)
            call(subject, *args, **options)

        monkeypatch.setattr(LocatorAssertions, name, assertion)

    make_assertions = type(expect).__call__

    def remember_subject(self: typing.Any, actual: typing.Any, *args: typing.Any, **options: typing.Any) -> typing.Any:
        assertions = make_assertions(self, actual, *args, **options)
        assertions.about = actual
        return assertions

    monkeypatch.setattr(type(expect), "__call__", remember_subject)
    uses = {
${uses.join('\n')}
    }
    for use, names in uses.items():
        for name in names.split():
            wrap_action(name, use)
    for name in dir(LocatorAssertions):
        if name.startswith("to_") and name not in ("to_be_hidden", "to_have_count"):
            wrap_assertion(name)


${ADAPTER_COMMENT.map(line => `# ${line}`).join('\n')}
FLUTTER_ADAPTER = ${quote(adapterScript(test), '"')}`;
}
