"""The data that every case starts from."""

import sqlite3
from itertools import product

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from shop.models import Customer, Order

FIRST_NAMES = "Ada Bruno Chen Dara Emil Farah Greta Hugo Ines Jonas".split()
LAST_NAMES = "Brandt Okafor Silva Novak Tanaka Weiss".split()

snapshot = sqlite3.connect(":memory:", check_same_thread=False)


def create() -> str:
    """Fills the database, and returns the key of a superuser's session."""
    customers = Customer.objects.bulk_create(
        Customer(name=f"{first} {last}", email=f"{first}.{last}@example.com".lower())
        for last, first in product(LAST_NAMES, FIRST_NAMES)
    )
    # As if pasted from a spreadsheet.
    Customer.objects.filter(name="Greta Brandt").update(name="Greta\u200e Brandt")
    Order.objects.bulk_create(
        Order(
            reference=f"WEB-{2001 + index}",
            customer=customer,
            status=Order.Status.values[index % 4],
        )
        for index, customer in enumerate(customers[10:22])
    )
    client = Client()
    client.force_login(User.objects.create_superuser("admin"))
    connection.connection.backup(snapshot)
    return client.cookies["sessionid"].value


def restore() -> None:
    connection.ensure_connection()
    snapshot.backup(connection.connection)
