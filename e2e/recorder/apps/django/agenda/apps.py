"""Seeds the tables once they are made."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate

NAMES = {
    "City": ("Lisbon", "Oslo"),
    "Venue": ("Town hall", "Old library"),
    "Topic": ("Design", "Finance", "Hiring", "Marketing", "Security", "Testing"),
}
EVENTS = ("Spring fair", "Summer school", "Autumn forum")


class Agenda(AppConfig):
    name = "agenda"

    def ready(self) -> None:
        post_migrate.connect(self.seed, sender=self)

    def seed(self, **_details: object) -> None:
        for model, names in NAMES.items():
            for name in names:
                self.get_model(model).objects.create(name=name)
        for index, name in enumerate(EVENTS, 1):
            self.get_model("Event").objects.create(
                name=name, slug=f"event-{index}", day=f"2031-0{3 * index}-10"
            )
