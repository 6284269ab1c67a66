"""The shop's settings, with this app and its middleware."""

from shop.settings import *  # noqa: F403
from shop.settings import INSTALLED_APPS, MIDDLEWARE

INSTALLED_APPS = [*INSTALLED_APPS, "agenda"]
MIDDLEWARE = [*MIDDLEWARE, "agenda.visitors.middleware"]
TIME_ZONE = "UTC"
