"""Customers and their orders."""

from django.db import models


class Customer(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField("email address", unique=True)
    credit_limit = models.PositiveIntegerField(default=500)
    notes = models.TextField("internal notes", blank=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.name


class Order(models.Model):
    Status = models.TextChoices("Status", "NEW PACKED SHIPPED CANCELLED")

    reference = models.CharField(max_length=20, unique=True)
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
    status = models.CharField(max_length=20, choices=Status, default=Status.NEW)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.reference
