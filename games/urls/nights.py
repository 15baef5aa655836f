from django.urls import URLPattern, path

from games.views import seasons

in_group: list[URLPattern] = [
    path("seasons/", seasons.season_list, name="seasons"),
    path("seasons/<number:season>/", seasons.edit_season, name="edit_season"),
]
