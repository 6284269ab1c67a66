"""Gives each browser context its own copy of the database, and signs it in."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.serializers import serialize
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse

View = Callable[[HttpRequest], HttpResponse]
Rows = dict[str, dict[str, Any]]

SEEDED = Path(settings.DATABASES["default"]["NAME"])


def use(database: Path) -> None:
    """Only this thread's connection is changed."""
    connection.close()
    connection.settings_dict = {**connection.settings_dict, "NAME": database}


def rows_in(database: Path) -> Rows:
    use(database)
    return {
        f"{model.__name__} {row['pk']}": row["fields"]
        for label in ("shop", "agenda")
        for model in apps.get_app_config(label).get_models()
        for row in serialize("python", model.objects.all())
    }


def changes(before: Rows, after: Rows) -> dict[str, Any]:
    """The new and changed fields of each row, and None for a deleted one."""
    found: dict[str, Any] = dict.fromkeys(before.keys() - after.keys())
    for key, fields in after.items():
        old = before.get(key, {})
        if new := {name: it for name, it in fields.items() if it != old.get(name)}:
            found[key] = new
    return found


def middleware(view: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(("/admin/", "/state")):
            return view(request)
        visitor = UUID(request.COOKIES.get("visitor", uuid4().hex)).hex
        database = SEEDED.with_stem(visitor)
        if not database.exists():
            shutil.copy(SEEDED, database)
        if request.path == "/state":
            return JsonResponse(changes(rows_in(SEEDED), rows_in(database)))
        use(database)
        request.user = User.objects.get(username="admin")
        response = view(request)
        response.set_cookie("visitor", visitor)
        return response

    return respond
