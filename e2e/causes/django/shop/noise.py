"""The server's side of the trouble that noise.js makes."""

import os
import time

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt


def context(_request: HttpRequest) -> dict[str, str]:
    return {"tracker": os.environ["SHOP_TRACKER"]}


@csrf_exempt
def collect(_request: HttpRequest) -> HttpResponse:
    return HttpResponse("The collector is down", status=500)


def long_poll(_request: HttpRequest) -> HttpResponse:
    time.sleep(60)
    return HttpResponse(status=204)


def missing(_request: HttpRequest) -> HttpResponse:
    return HttpResponse("Not found", status=404)
