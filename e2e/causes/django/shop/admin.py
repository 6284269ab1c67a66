"""How the admin shows the models."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from shop.models import Customer, Order


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ("name", "email", "credit_limit")
    list_per_page = 25
    search_fields = ("name",)
    fieldsets = (
        (None, {"fields": ("name", "email", "credit_limit")}),
        ("Back office", {"classes": ("collapse",), "fields": ("notes",)}),
    )


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ("reference", "customer", "status")
    list_filter = ("status",)
    autocomplete_fields = ("customer",)
    actions = ("ship",)

    @admin.action(description="Mark as shipped")
    def ship(self, request: HttpRequest, orders: QuerySet[Order]) -> None:
        count = orders.update(status=Order.Status.SHIPPED)
        self.message_user(request, f"Orders shipped: {count}.")
