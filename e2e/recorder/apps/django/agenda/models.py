"""Events, with their venues, topics and talks."""

from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True
        ordering = ("id",)

    def __str__(self) -> str:
        return self.name


class City(Named):
    pass


class Topic(Named):
    pass


class Venue(Named):
    city = models.ForeignKey(City, models.CASCADE, null=True, blank=True)


class Event(Named):
    slug = models.SlugField()
    day = models.DateField()
    doors = models.TimeField(null=True, blank=True)
    seats = models.PositiveIntegerField(default=50)
    venue = models.ForeignKey(Venue, models.CASCADE, null=True, blank=True)
    topics = models.ManyToManyField(Topic, blank=True)


class Talk(Named):
    event = models.ForeignKey(Event, models.CASCADE)
    minutes = models.PositiveIntegerField()
