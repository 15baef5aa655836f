"""Looking after a history: a game's details, the players, and deleting the group."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.forms.managing import DetailsForm, MergeForm
from games.services import deleting, details, players
from games.services.errors import Refused
from games.services.writing import Write
from games.views.access import (
    Access,
    for_scorers,
    for_scorers_even_if_deleted,
    for_watchers,
    page_or_write,
)
from games.views.errors import status_of


@page_or_write
@for_scorers
def session_details(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    session, refusal = access.session(number), None
    form = DetailsForm(request.POST if request.method == "POST" else None, access.group, session)
    current = details.Details.of(session).version
    version = request.POST.get("version", current)
    if form.is_valid():
        try:
            write = access.write(request)
            details.describe_game(write, number=number, details=form.details, version=version)
            return redirect(access.url("session", number))
        except Refused as error:
            refusal = error
    # Whoever has been shown the other phone's details may save over them.
    overtaken = refusal is not None and version != current
    context = {
        "tab": "history",
        "session": session,
        "form": form,
        "overtaken": overtaken,
        "version": current if overtaken else version,
    }
    status = 422 if form.errors else 200
    return _page(request, "managing/details.html", context, refusal, status)


@require_safe
@for_watchers
def player_list(request: HttpRequest, access: Access) -> HttpResponse:
    games = Count("seats", filter=Q(seats__session__removed=False))
    listed = access.group.players.annotate(games=games).order_by("retired", "folded")
    return render(request, "managing/players.html", {"tab": "group", "players": listed})


@page_or_write
@for_scorers
def edit_player(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        # The player is looked up by the service, so that a repeated delete or merge succeeds.
        try:
            _change_player(request, access.write(request), pk)
            return redirect(access.url("players"))
        except Refused as error:
            refusal = error
    player = access.player(pk)
    context = {
        "tab": "group",
        "player": player,
        "name": request.POST.get("name", player.name).replace("\0", ""),
        "others": access.group.players.exclude(pk=pk).order_by("folded"),
        "is_unused": players.is_unused(player),
    }
    return _page(request, "managing/player.html", context, refusal)


def _change_player(request: HttpRequest, write: Write, pk: int) -> None:
    match action := request.POST.get("action"):
        case "rename":
            name, was = request.POST.get("name", ""), request.POST.get("was", "")
            players.rename(write, player=pk, name=name, was=was)
        case "retire" | "return":
            players.set_retired(write, player=pk, retired=action == "retire")
        case "merge":
            players.merge(write, player=pk, **MergeForm(request.POST).values())
        case "delete":
            players.delete(write, player=pk)
        case _:
            raise Refused("Choose whether to rename, retire, merge or delete.")


@page_or_write
@for_scorers
def delete_group(request: HttpRequest, access: Access) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            deleting.delete_group(access.write(request), name=request.POST.get("name", ""))
            return redirect(access.url("group"))
        except Refused as error:
            refusal = error
    context = {
        "tab": "group",
        "games": access.group.sessions.count(),
        "days": deleting.KEPT_FOR.days,
    }
    return _page(request, "groups/delete.html", context, refusal)


@require_POST
@for_scorers_even_if_deleted
def restore_group(request: HttpRequest, access: Access) -> HttpResponse:
    deleting.restore_group(access.write(request))
    return redirect(access.url("group"))


def _page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    refusal: Refused | None,
    status: int = 200,
) -> HttpResponse:
    if refusal:
        context, status = context | {"error": str(refusal)}, status_of(refusal)
    return render(request, template, context, status=status)
