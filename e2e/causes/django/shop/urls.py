"""The admin, its noise, and the view that resets it between cases."""

import json

from django.contrib import admin
from django.contrib.staticfiles.urls import staticfiles_urlpatterns
from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt

from shop import faults, noise, seed


@csrf_exempt
def reset(request: HttpRequest) -> HttpResponse:
    seed.restore()
    faults.active[:] = json.loads(request.body)
    return HttpResponse(status=204)


urlpatterns = [
    path("admin/", admin.site.urls),
    path("reset/", reset),
    path("rum/", noise.collect),
    path("notifications/wait/", noise.long_poll),
    re_path(r"^media/|^favicon\.ico$", noise.missing),
    *staticfiles_urlpatterns(),
]
