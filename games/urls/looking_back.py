from django.urls import URLPattern, path

from games.views import looking_back, managing, settling

in_group: list[URLPattern] = [
    path("history/", looking_back.history, name="history"),
    path("standings/", looking_back.standings, name="standings"),
    path("players/", managing.player_list, name="players"),
    path("players/<number:pk>/", looking_back.player, name="player"),
    path("players/<number:pk>/edit/", managing.edit_player, name="edit_player"),
    path("s/<number:number>/story/", looking_back.story, name="story"),
    path("s/<number:number>/details/", managing.session_details, name="session_details"),
    path("settle/", settling.settle, name="settle"),
    path("settle/back/", settling.take_back, name="take_back"),
    path("delete/", managing.delete_group, name="delete_group"),
    path("restore/", managing.restore_group, name="restore_group"),
]
