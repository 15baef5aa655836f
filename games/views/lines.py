"""Adding, correcting and taking back the lines of a sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.forms import basis
from games.forms.entry import EntryForm
from games.forms.fields import cleaned
from games.models.lines import StoredLine
from games.models.table import Table
from games.scoring.lines import Kind
from games.services import lines
from games.services.errors import Refused
from games.services.lines.entry import find_line
from games.services.transaction import Write
from games.views import conflicts
from games.views.access import Access, for_scorers, page_or_write
from games.views.errors import status_of
from games.views.game_pages import entry_context, entry_form, pages_of, table_context
from games.views.play import is_update, show_table, stamped


@page_or_write
@for_scorers
def add(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    table = Table.of(access.session(number))
    form = entry_form(table, request.POST if request.method == "POST" else request.GET)
    trouble: dict[str, Any] = {}
    if request.method == "POST":
        try:
            based_on = cleaned(basis.NewLine(request.POST))
            lines.add_line(access.write(request), number=number, line=form.line(), **based_on)
            return _saved(request, access, number)
        except Refused as refusal:
            table, base = Table.of(access.session(number)), access.url("session", number)
            choices = conflicts.to_add_again(request, table, refusal, base)
            trouble = conflicts.refusal_context(refusal, choices)
    based_on = conflicts.next_line_basis(table)
    is_penalty = form.chosen.get("kind") == Kind.PENALTY
    heading = (
        "Add a penalty" if is_penalty else f"Add {table.rules.unit} {table.session.played + 1}"
    )
    dealer = table.dealer_of_next([], table.present)
    return _page(request, access, form, table.present, based_on, heading, dealer=dealer, **trouble)


@page_or_write
@for_scorers
def insert(request: HttpRequest, access: Access, number: int, token: str) -> HttpResponse:
    table = Table.of(access.session(number))
    following = _line(table, token)
    form = entry_form(table, request.POST if request.method == "POST" else request.GET)
    trouble: dict[str, Any] = {}
    if request.method == "POST":
        try:
            asked = cleaned(basis.NewLine(request.POST))
            write, line = access.write(request), form.line()
            lines.insert_line(write, number=number, line=line, before=token, **asked)
            return _saved(request, access, number)
        except Refused as refusal:
            trouble = _trouble(request, table, refusal)
    previous, among = table.line_before(following.deal), table.among(following.line)
    based_on = {"after": previous.token if previous else "", "version": table.session.version}
    heading = f"Insert before {table.label_of(following.deal)}"
    dealer = table.dealer_before(following.deal.position, among)
    return _page(request, access, form, among, based_on, heading, dealer=dealer, **trouble)


@page_or_write
@for_scorers
def correct(request: HttpRequest, access: Access, number: int, token: str) -> HttpResponse:
    table = Table.of(access.session(number))
    stored = _line(table, token)
    more: dict[str, Any] = {"stored": stored, "line": table.named(stored.line)}
    if request.method == "POST":
        form = entry_form(table, request.POST)
        try:
            asked = cleaned(basis.Correction(request.POST))
            write, line = access.write(request), form.line()
            lines.correct_line(write, number=number, token=token, line=line, **asked)
            return _saved(request, access, number)
        except Refused as refusal:
            more |= _trouble(request, table, refusal)
    else:
        kind = request.GET.get("kind", stored.line.kind)
        form = (
            pages_of(table.session.game).entry_form(kind, QueryDict()).showing(table, stored.line)
        )
    more |= {"dealer": stored.line.dealer, "was": table.summary(stored.line)}
    heading = f"Correct {table.label_of(stored.deal)}"
    based_on = {"version": stored.deal.version, "game_version": table.session.version}
    return _page(request, access, form, table.among(stored.line), based_on, heading, **more)


@require_POST
@for_scorers
def undo(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    def take_back(write: Write) -> None:
        asked = cleaned(basis.NamedLine(request.POST))
        lines.undo_line(write, number=number, token=asked["line"], version=asked["version"])

    return _one_tap(request, access, number, take_back)


@require_POST
@for_scorers
def remove(request: HttpRequest, access: Access, number: int, token: str) -> HttpResponse:
    _line(Table.of(access.session(number)), token)
    asked = cleaned(basis.Versioned(request.POST))
    action = partial(lines.remove_line, number=number, token=token, **asked)
    return _one_tap(request, access, number, action)


@require_POST
@for_scorers
def restore(request: HttpRequest, access: Access, number: int, token: str) -> HttpResponse:
    _line(Table.of(access.session(number)), token)
    asked = cleaned(basis.Lengthening(request.POST))
    action = partial(lines.restore_line, number=number, token=token, **asked)
    return _one_tap(request, access, number, action)


def _one_tap(
    request: HttpRequest, access: Access, number: int, action: Callable[[Write], object]
) -> HttpResponse:
    """A write that has no form of its own to show again."""
    try:
        action(access.write(request))
    except Refused as refusal:
        table = Table.of(access.session(number))
        context = _trouble(request, table, refusal) | {"heading": "Nothing was changed"}
        return _render(request, access, table, context)
    return _saved(request, access, number)


def _line(table: Table, token: str) -> StoredLine:
    try:
        return find_line(table, token)
    except Refused as error:
        raise Http404 from error


def _saved(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    if is_update(request):
        return show_table(request, access, Table.of(access.session(number)))
    return redirect(access.url("session", number))


def _trouble(request: HttpRequest, table: Table, refusal: Refused) -> dict[str, Any]:
    return conflicts.refusal_context(refusal, conflicts.to_write_again(request, table, refusal))


def _page(
    request: HttpRequest,
    access: Access,
    form: EntryForm,
    among: Sequence[int],
    based_on: dict[str, Any],
    heading: str,
    **more: Any,
) -> HttpResponse:
    context = entry_context(form, among)
    context |= {"based_on": based_on, "heading": heading, **more}
    if (stored := more.get("stored")) and stored.line.players:
        # An imported deal may have had another player out than the rules would.
        context["lookup"]["turns"][stored.line.dealer]["playing"] = stored.line.players
    return _render(request, access, form.table, context | {"action": request.path})


def _render(
    request: HttpRequest, access: Access, table: Table, context: dict[str, Any]
) -> HttpResponse:
    context |= table_context(table, access.url("session", table.session.number))
    status = status_of(context["refusal"]) if "refusal" in context else 200
    template = "play/refusal.html" if is_update(request) and status != 200 else "play/line.html"
    return stamped(render(request, template, context, status=status), access)
