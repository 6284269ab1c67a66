"""A Flutter web app, through Flet's compiled client. Its handlers print what they receive, one JSON list a line."""

import asyncio
import json
import os

import flet as ft

ROWS = 100
SLOW_ANSWER_SECONDS = 2


def log(*event):
    print(json.dumps(event), flush=True)


def logs(*event):
    return lambda _: log(*event)


def logs_value(name):
    return lambda change: log(name, change.control.value)


def identified(identifier, content, container=False):
    return ft.Semantics(identifier=identifier, content=content, container=container)


def patch(text, colour):
    return ft.Container(ft.Text(text), width=120, height=40, bgcolor=colour)


def sign_in_form(page):
    email = ft.TextField(label="Email", on_change=logs_value("email"))
    password = ft.TextField(label="Password", password=True, on_change=logs_value("password"))
    note = ft.TextField(label="Note", value="preset", on_change=logs_value("note"))

    async def sign_in(_):
        log("signIn", email.value, password.value)
        await page.push_route("/home")

    password.on_submit = sign_in
    return ft.Row([email, password, identified("note", note), ft.Button("Log in", on_click=sign_in)])


def choices():
    plans = [ft.DropdownOption(name) for name in ("Free", "Pro", "Team")]
    return ft.Row(
        [
            ft.Checkbox(label="Remember me", on_change=logs_value("remember")),
            ft.Switch(label="Dark", on_change=logs_value("dark")),
            identified("plan", ft.Dropdown(label="Plan", options=plans, on_select=logs_value("plan"))),
            ft.Slider(min=0, max=10, divisions=10, value=5, on_change_end=logs_value("slider")),
            ft.TextField(label="Frozen", disabled=True, width=120),
        ]
    )


def buttons(page):
    def cancel(_):
        log("cancel")
        page.pop_dialog()

    async def fetch(_):
        await asyncio.sleep(SLOW_ANSWER_SECONDS)
        answer.value = "Fetched at last"

    answer = ft.Text()
    dialog = ft.AlertDialog(title=ft.Text("Sure?"), actions=[ft.TextButton("Cancel", on_click=cancel)])
    return ft.Row(
        [
            identified("save;type=PrimaryButton", ft.Button("Save", on_click=logs("save"), on_long_press=logs("hold"))),
            ft.Button("Locked", disabled=True),
            ft.IconButton(ft.Icons.SETTINGS, tooltip="Settings", on_click=logs("settings")),
            ft.Button("Ask", on_click=lambda _: page.show_dialog(dialog)),
            ft.Button("Fetch", on_click=fetch),
            answer,
        ]
    )


def gestures():
    pad = ft.GestureDetector(
        patch("Touch pad", "amber"),
        on_tap=logs("tap"),
        on_double_tap=logs("doubleTap"),
        on_long_press_start=logs("longPress"),
    )
    meal = ft.Row([ft.Text("Chicken soup"), ft.Button("Cook", on_click=logs("cook")), ft.Button("Skip")])
    tip = ft.Row([ft.Text("Salt the water"), ft.Button("Dismiss", on_click=logs("dismiss"))])
    return ft.Row(
        [
            pad,
            ft.Draggable(patch("Drag me", "green")),
            ft.DragTarget(patch("Drop here", "pink"), on_accept=logs("drop")),
            identified("meal;role=mealCard;date=2025-01-04", meal, container=True),
            identified("tip", tip, container=True),
        ]
    )


def lazy_list(name, **options):
    rows = [ft.ListTile(title=ft.Text(f"{name} {index}"), on_click=logs(name, index)) for index in range(ROWS)]
    return identified(f"{name.lower()}s", ft.ListView(rows, height=200, width=400, **options))


def shelves():
    """Lists that run backwards, sideways, and inside another."""
    tiles = [ft.Button(f"Tile {index}", on_click=logs("Tile", index)) for index in range(40)]
    lines = [ft.Container(ft.Text(f"Line {index}"), height=50) for index in range(20)]
    nested = ft.ListView([*lines, ft.ListView(tiles, horizontal=True, height=50)], height=200, width=400)
    return [lazy_list("Message", reverse=True), nested]


def main(page: ft.Page):
    page.title = "Kitchen"
    heading = ft.Semantics(heading_level=1, container=True, content=ft.Text("Sign in"))
    controls = [heading, sign_in_form(page), choices(), buttons(page), gestures(), lazy_list("Item")]
    start = ft.View(route="/", controls=controls)
    others = {"/home": lambda: [ft.Text("Welcome back")], "/shelves": shelves}

    def show_route(_=None):
        log("route", page.route)
        page.views[:] = [start]
        if page.route in others:
            bar = ft.AppBar(title=ft.Text("Kitchen"))
            page.views.append(ft.View(route=page.route, appbar=bar, controls=others[page.route]()))
        page.update()

    async def pop(_):
        await page.push_route("/")

    page.on_route_change = show_route
    page.on_view_pop = pop
    show_route()


flet_app = ft.run(
    main, export_asgi_app=True, no_cdn=True, assets_dir=None, web_renderer=ft.WebRenderer(os.environ["RENDERER"])
)

# Flet asks a CDN for one script even so. This keeps any browser from sending that request.
POLICY = b"default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:"


async def app(scope, receive, send):
    async def send_with_policy(message):
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"content-security-policy", POLICY)]
        await send(message)

    await flet_app(scope, receive, send_with_policy)
