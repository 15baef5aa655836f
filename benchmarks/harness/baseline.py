"""The site's addresses, and a bare view that commits one row."""

from django.db import models
from django.http import HttpResponse
from django.urls import path

from scorepad.urls import *  # noqa: F403
from scorepad.urls import urlpatterns as site


class Row(models.Model):
    number = models.IntegerField()

    class Meta:
        app_label = "benchmarks"

    def __str__(self):
        return str(self.number)


def commit_one_row(request):
    Row.objects.create(number=1)
    return HttpResponse("stored")


urlpatterns = [path("baseline", commit_one_row), *site]
