"""The home page, a group's front page, and starting a game from either."""

import re
from typing import Any

from django.conf import settings
from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.forms.start import StartForm
from games.models import Change, Group, Seat, Session
from games.reports.nights import open_room
from games.reports.play.current import current_game, games_in_play, last_game
from games.reports.play.sheet import outcome, progress
from games.scoring.seating import listed
from games.services import sessions
from games.services.errors import Refused
from games.views import keyring
from games.views.access import Access, content_of, for_scorers, for_watchers, page_or_write
from games.views.errors import error_page, status_of

GAMES_LISTED = 10


@page_or_write
def home(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form, "asks_invite": bool(settings.INVITE)}
    status = 200
    if form.is_bound and not form.arrange():
        try:
            return _to_game(
                sessions.start_group(
                    token=request.POST.get("token", ""),
                    setup=form.setup(),
                    content=content_of(request, request.path),
                    time_zone=request.POST.get("time_zone", ""),
                    address=request.META.get("REMOTE_ADDR", ""),
                    invite=request.POST.get("invite", ""),
                )
            )
        except Refused as refusal:
            context["error"], status = refusal, status_of(refusal)
    context["groups"] = _groups_opened(keyring.keys(request))
    return render(request, "start/home.html", context, status=status)


@require_POST
def open_link(request: HttpRequest) -> HttpResponse:
    """For an installed app, which has no address bar. Posted, so that no log holds the key."""
    found = re.search(r"/g/([a-z0-9]+)(?:/s/([1-9][0-9]{0,5})\b)?", request.POST.get("link", ""))
    if not found:
        advice = "A link to a group has /g/ in it. Copy the whole link, go back and paste it again."
        return error_page(request, 422, "That is not a Scorepad link", advice)
    key, number = found.groups()
    return redirect("session", key, number) if number else redirect("group", key)


@require_safe
@for_watchers
def group(request: HttpRequest, access: Access) -> HttpResponse:
    if open_room(access.group):
        return redirect(access.url("my_table"))
    game = current_game(access.group)
    if (game is None or game.night_number) and access.can_score:
        return _start_page(request, access)
    if game := game or last_game(access.group):
        if game.night_number:
            return redirect(access.url("night", game.night_number))
        return redirect(access.url("session", game.number))
    return redirect(access.url("large"))


@page_or_write
@for_scorers
def start(request: HttpRequest, access: Access) -> HttpResponse:
    return _start_page(request, access)


def _start_page(request: HttpRequest, access: Access) -> HttpResponse:
    group, status = access.group, 200
    context: dict[str, Any] = {"tab": "play"}
    names, game = [], ""
    again = request.GET.get("again", "")  # the game whose Play again has led here
    asked = again.isdecimal() and len(again) < 10 and access.session(int(again))
    if last := asked or last_game(group):
        table = access.table(last.number)
        players = [seat.player for seat in (*table.at_table, *table.waiting) if seat.present]
        names = [player.name for player in players if not player.retired]
        if asked and (retired := [p.name for p in players if p.retired]):
            context["error"] = f"Retired, so not seated: {listed(retired)}. Choose who plays."
        game = last.game
        context |= {"last": last, "last_outcome": outcome(table.winners)}
    form = StartForm(request.POST if request.method == "POST" else None, group, names, game)
    if form.is_bound and not form.arrange():
        try:
            return _to_game(sessions.start_game(access.write(request), setup=form.setup()))
        except Refused as refusal:
            context["error"], status = refusal, status_of(refusal)
    seats = Seat.objects.select_related("player").order_by("position")
    in_play = games_in_play(group).prefetch_related(Prefetch("seats", seats))
    context |= {
        "form": form,
        "known": group.players.filter(retired=False).order_by("folded"),
        "in_play": [(game, progress(game)) for game in in_play[:GAMES_LISTED]],
        "has_nights": group.nights.exists(),
    }
    return render(request, "start/next.html", context, status=status)


def _to_game(change: Change) -> HttpResponse:
    assert change.session is not None
    return redirect("session", change.group.scoring_key, change.session.number)


def _groups_opened(keys: list[str]) -> list[tuple[Access, str]]:
    """Each group that one of the keys still opens, with what is going on there."""
    groups = Group.objects.visible().filter(Q(scoring_key__in=keys) | Q(watching_key__in=keys))
    by_key = {key: group for group in groups for key in (group.scoring_key, group.watching_key)}
    in_play = Session.objects.filter(group__in=set(by_key.values()), ended_at=None, removed=False)
    games = {game.group_id: game for game in in_play.order_by("number")}
    opened = []
    for key in filter(by_key.__contains__, keys):
        game = games.get(by_key[key].pk)
        status = f"{progress(game)} in play" if game else "No game in play"
        if game and game.night_number:
            status = f"Club night, round {game.night_round} in play"
        opened.append((Access(by_key[key], key), status))
    return opened
