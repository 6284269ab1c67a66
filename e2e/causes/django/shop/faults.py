"""The middleware that breaks requests, as `DjangoFault` in fault.ts describes."""

import re
import time
from collections.abc import Callable
from typing import Any

from django.contrib.auth import logout
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

active: list[dict[str, Any]] = []


def middleware(view: View) -> View:
    def respond(request: HttpRequest) -> HttpResponse:
        line = f"{request.method} {request.get_full_path()}"
        match next((each for each in active if re.fullmatch(each["on"], line)), None):
            case {"effect": "answer", "status": status, "body": body} as fault:
                return HttpResponse(body, status=status, headers=fault["headers"])
            case {"effect": "delay", "ms": ms}:
                time.sleep(ms / 1000)
            case {"effect": "crash"}:
                raise OperationalError("database is locked")
            case {"effect": "sign-out"}:
                logout(request)
        return view(request)

    return respond
