"""Bringing scores in: upload, preview, and only then store."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.exchange.backup.reading import Backup
from games.exchange.errors import FileError, UnsureDate
from games.exchange.spreadsheet.files import Choices, read_sheets
from games.exchange.spreadsheet.game import SheetGame
from games.exchange.spreadsheet.preview import preview
from games.forms.imports import Upload, preset_choices
from games.models import Group
from games.scoring.presets import preset
from games.services.errors import Refused
from games.services.groups import admit_new_group, known_zone
from games.services.imports.backup import group_from_backup
from games.services.imports.spreadsheet import (
    add_sheets,
    check_room,
    group_from_sheets,
    group_made_by,
)
from games.views.access import Access, for_scorers, page_or_write
from games.views.errors import status_of

Context = dict[str, Any]


@page_or_write
def into_new_group(request: HttpRequest) -> HttpResponse:
    return _import(request, None, {"asks_invite": bool(settings.INVITE), "back": request.path})


@for_scorers
@page_or_write
def into_group(request: HttpRequest, access: Access) -> HttpResponse:
    return _import(request, access, {"tab": "group", "back": access.url("files")})


def _import(request: HttpRequest, access: Access | None, context: Context) -> HttpResponse:
    context |= {"presets": preset_choices(), "sent": request.POST}
    if request.method != "POST":
        return render(request, "files/upload.html", context)
    try:
        upload = context["upload"] = Upload.of(request.POST, request.FILES.getlist("files"))
        if access:
            return _into_group(request, access, upload, context)
        return _into_new_group(request, upload, context)
    except UnsureDate as question:
        return render(request, "files/question.html", context | {"question": question})
    except FileError as error:
        context["problems"] = error.problems
        return render(request, "files/upload.html", context, status=422)
    except Refused as refusal:
        context["problems"] = [str(refusal)]
        return render(request, "files/upload.html", context, status=status_of(refusal))


def _into_group(
    request: HttpRequest, access: Access, upload: Upload, context: Context
) -> HttpResponse:
    if upload.is_backup:
        raise FileError("That is a backup. It becomes a new group: use “Restore a backup” below.")
    sheets = _sheets(upload, access.group)
    if not upload.agreed:
        return render(request, "files/preview.html", context | preview(access.group, sheets))
    change = add_sheets(access.write(request), sheets=sheets)
    return _show(access.group, change.session.number if change.session else None)


def _into_new_group(request: HttpRequest, upload: Upload, context: Context) -> HttpResponse:
    token = request.POST.get("token", "")
    if upload.agreed and (group := group_made_by(token)):
        return _show(group, None)
    address, invite = request.META.get("REMOTE_ADDR", ""), request.POST.get("invite", "")
    columns: Context = {
        "token": token,
        "made_from": admit_new_group(address=address, invite=invite),
    }
    if upload.is_backup:
        try:
            backup = Backup(upload.files[0].data)
        except FileError as error:
            raise error.within(upload.files[0].label) from None
        if not upload.agreed:
            return render(request, "files/restore.html", context | {"backup": backup})
        return _show(group_from_backup(backup, **columns), None)
    sheets = _sheets(upload, None)
    if not upload.agreed:
        return render(request, "files/preview.html", context | preview(None, sheets))
    zone = known_zone(request.POST.get("time_zone", ""))
    group = group_from_sheets(sheets, time_zone=zone, **columns)
    return _show(group, 1 if len(sheets) == 1 else None)


def _sheets(upload: Upload, group: Group | None) -> Sequence[SheetGame]:
    choices = Choices(upload.rules, group.usual_rules if group else preset, upload.dates)
    sheets = read_sheets(upload.files, choices)
    check_room(group, sheets, at_once=True)
    return sheets


def _show(group: Group, number: int | None) -> HttpResponse:
    if number:
        return redirect("session", group.scoring_key, number)
    return redirect("history", group.scoring_key)
