"""Every address. Those under a group's key are gathered by topic."""

from django.urls import include, path

from games.urls import converters, exchange, looking_back, playing  # noqa: F401

in_group = [*playing.in_group, *looking_back.in_group, *exchange.in_group]

urlpatterns = [path("g/<str:key>/", include(in_group)), *playing.public, *exchange.public]
