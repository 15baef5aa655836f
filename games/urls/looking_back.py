from django.urls import URLPattern, path

from games.views import looking_back

in_group: list[URLPattern] = [
    path("history/", looking_back.history, name="history"),
    path("standings/", looking_back.standings, name="standings"),
    path("players/<number:pk>/", looking_back.player, name="player"),
]
