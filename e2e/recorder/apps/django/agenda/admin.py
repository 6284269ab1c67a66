"""How the admin shows the models."""

from django.contrib import admin

from agenda.models import City, Event, Talk, Venue

admin.site.register([City, Venue])


class TalkInline(admin.TabularInline):
    model = Talk
    extra = 0


@admin.register(Event)
class EventAdmin(admin.ModelAdmin):
    list_display = ("name", "day", "seats")
    list_editable = ("seats",)
    prepopulated_fields = {"slug": ("name",)}
    filter_horizontal = ("topics",)
    inlines = (TalkInline,)
