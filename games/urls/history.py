from django.urls import URLPattern, path

from games.views import book, groups, history, money, players, sessions, totals

in_group: list[URLPattern] = [
    path("history/", history.history, name="history"),
    path("standings/", history.standings, name="standings"),
    path("players/", players.player_list, name="players"),
    path("players/<number:pk>/", history.player, name="player"),
    path("players/<number:pk>/edit/", players.edit_player, name="edit_player"),
    path("s/<number:number>/story/", history.story, name="story"),
    path("s/<number:number>/details/", sessions.session_details, name="session_details"),
    path("s/<number:number>/book/", book.choose_view, {"book": True}, name="book_view"),
    path("s/<number:number>/list/", book.choose_view, {"book": False}, name="list_view"),
    path("blank-sheet/", book.blank_sheet, name="blank_sheet"),
    path("totals/", totals.add_totals, name="add_totals"),
    path("s/<number:number>/totals/", totals.correct_totals, name="correct_totals"),
    path("settle/", money.settle, name="settle"),
    path("settle/record/", money.record, name="record_payment"),
    path("s/<number:number>/payment/", money.record, name="record_payment"),
    path("settle/restore/", money.put_back, name="put_back"),
    path("settle/back/", money.take_back, name="take_back"),
    path("delete/", groups.delete_group, name="delete_group"),
    path("restore/", groups.restore_group, name="restore_group"),
]
