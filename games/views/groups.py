"""A group's own page: its name, its links, and forgetting it."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.scoring.presets import GAMES
from games.services import deleted_groups, groups
from games.services.errors import Refused
from games.views import keyring
from games.views.access import (
    Access,
    UnknownLink,
    for_scorers,
    for_scorers_even_if_deleted,
    for_watchers,
    open_group,
    page_or_write,
    public_url,
)
from games.views.errors import form_page, status_of


@page_or_write
@for_watchers
def settings(request: HttpRequest, access: Access) -> HttpResponse:
    group, status = access.group, 200
    typed = {name: request.POST.get(name, getattr(group, name)) for name in ("name", "time_zone")}
    context: dict[str, Any] = {"tab": "group", "typed": typed}
    if request.method == "POST":
        try:
            groups.describe_group(access.write(request), **typed)
            return redirect(access.url("settings"))
        except Refused as refusal:
            group.refresh_from_db()
            context["error"], status = refusal, status_of(refusal)
    context["watching_url"] = public_url(request, access.as_watcher.url("group"))
    context["large_url"] = access.as_watcher.url("large")
    if access.can_score:
        context |= {
            "scoring_url": public_url(request, access.url("group")),
            "usual": [group.usual_rules(game) for game in GAMES],
            "zones": sorted({group.time_zone, *filter(_is_a_place, groups.time_zones())}),
        }
    return render(request, "groups/settings.html", context, status=status)


def _is_a_place(zone: str) -> bool:
    return zone == "UTC" or ("/" in zone and not zone.startswith("Etc/"))


@require_POST
def replace_link(request: HttpRequest, key: str) -> HttpResponseBase:
    try:
        return _replace_link(request, key)
    except UnknownLink:
        with suppress(Refused):
            if group := groups.just_relinked(request.POST.get("token", "")):
                return redirect("settings", group.scoring_key)
        raise


@for_scorers
def _replace_link(request: HttpRequest, access: Access) -> HttpResponse:
    link = request.POST.get("link")
    if link not in ("scoring", "watching"):
        raise Refused("Choose which link to replace.")
    groups.replace_link(access.write(request), scoring=link == "scoring")
    return redirect("settings", access.group.scoring_key if link == "scoring" else access.key)


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """Changes only this browser's cookie, so a watcher may do it too."""
    response = redirect("home")
    keyring.forget(request, response, open_group(request.POST.get("key", "")).group)
    return response


@page_or_write
@for_scorers
def delete_group(request: HttpRequest, access: Access) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            deleted_groups.delete_group(access.write(request), name=request.POST.get("name", ""))
            return redirect(access.url("group"))
        except Refused as error:
            refusal = error
    context = {
        "tab": "group",
        "games": access.group.sessions.count(),
        "days": deleted_groups.KEPT_FOR.days,
    }
    return form_page(request, "groups/delete.html", context, refusal)


@require_POST
@for_scorers_even_if_deleted
def restore_group(request: HttpRequest, access: Access) -> HttpResponse:
    deleted_groups.restore_group(access.write(request))
    return redirect(access.url("group"))
