"""Every address. Those under a group's key are gathered by topic."""

from django.urls import include, path

from games.urls import converters, exchange, history, nights, play  # noqa: F401

in_group = [*play.in_group, *history.in_group, *nights.in_group, *exchange.in_group]

urlpatterns = [path("g/<str:key>/", include(in_group)), *play.public, *exchange.public]
