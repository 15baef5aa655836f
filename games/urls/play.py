from django.urls import URLPattern, URLResolver, include, path

from games.views import (
    app,
    bidding,
    groups,
    home,
    house_rules,
    lines,
    link_offer,
    me,
    play,
    seats,
    sessions,
    start,
)

public = [
    path("", home.home, name="home"),
    path("open/", home.open_link, name="open_link"),
    path("forget/", groups.forget, name="forget"),
    path("rules/<str:game>/", house_rules.how_to_play, name="rules"),
    path("worker.js", app.service_worker, name="service_worker"),
]

in_session = [
    path("", play.session, name="session"),
    path("add/", lines.add, name="add"),
    path("undo/", lines.undo, name="undo"),
    path("lines/<token:token>/", lines.correct, name="correct"),
    path("lines/<token:token>/insert/", lines.insert, name="insert"),
    path("lines/<token:token>/remove/", lines.remove, name="remove"),
    path("lines/<token:token>/restore/", lines.restore, name="restore"),
    path("bidding/", bidding.bidding, name="bidding"),
    path("contract/", bidding.contract, name="contract"),
    path("end/", sessions.end, name="end"),
    path("play-on/", sessions.play_on, name="play_on"),
    path("again/", sessions.play_again, name="play_again"),
    path("removed/", sessions.removed, name="session_removed"),
    path("share/", sessions.share, name="share"),
    path("changes/", sessions.change_list, name="changes"),
    path("changes/back/", sessions.change_back, name="change_back"),
    path("seats/", seats.at_the_table, name="seats"),
    path("rules/", house_rules.of_session, name="session_rules"),
    path("how-to-play/", house_rules.how_this_table_plays, name="how_to_play"),
]

in_group: list[URLPattern | URLResolver] = [
    path("", start.group, name="group"),
    path("s/<number:number>/", include(in_session)),
    path("start/", start.start, name="start"),
    path("large/", play.large, name="large"),
    path("revision", play.revision, name="revision"),
    path("events", play.no_events, name="events"),
    path("settings/", groups.settings, name="settings"),
    path("settings/link/", groups.replace_link, name="replace_link"),
    path("link.txt", groups.link_file, name="link_file"),
    path("link/not-now/", link_offer.not_now, name="link_not_now"),
    path("me/", me.choose, name="me"),
    path("rules/<str:game>/", house_rules.usual, name="usual_rules"),
    path("rules/<str:game>/rules.toml", house_rules.as_file, name="rules_toml"),
    path("manifest.json", app.manifest, name="manifest"),
]
