"""Prints the rewriter's table of Playwright's Python API, from the installed package."""

import inspect

from playwright import sync_api

CLASSES = """
    APIRequest APIRequestContext APIResponse APIResponseAssertions Browser BrowserContext Clock ConsoleMessage Dialog
    Download ElementHandle FileChooser Frame FrameLocator JSHandle Keyboard Locator LocatorAssertions Mouse Page
    PageAssertions Request Response Route Touchscreen WebError WebSocketRoute WebStorage Worker
""".split()

HEADER = """\
// Playwright's Python API as data, written by e2e/export/python_api.py. Under each class are its properties and methods.
// Parameters before `;` may be given by position, and `!` marks a required one.
export const PYTHON_TABLE = `"""


def describe(name: str, member: object) -> str:
    if not callable(member):
        return name
    parameters = list(inspect.signature(member).parameters.values())[1:]
    groups = [
        " ".join(each.name + ("!" if each.default is each.empty else "") for each in parameters if each.kind == kind)
        for kind in (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    ]
    return f"{name}({';'.join(groups)})"


def main() -> None:
    print(HEADER)
    for owner in CLASSES:
        print(f"# {owner}")
        members = vars(getattr(sync_api._generated, owner))
        for name in sorted(members):
            if not name.startswith(("_", "not_")):
                print(describe(name, members[name]))
    print("`;")


if __name__ == "__main__":
    main()
