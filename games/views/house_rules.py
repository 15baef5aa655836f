"""The rules: how each game is played, a group's usual ones, and a session's own copy."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.forms import basis
from games.forms.fields import cleaned
from games.forms.rules import RulesForm
from games.scoring.errors import ScoringError
from games.scoring.presets import preset, presets
from games.scoring.rules import Rules
from games.services import house_rules
from games.services.errors import Refused
from games.views.access import Access, for_scorers, for_watchers, page_or_write
from games.views.errors import status_of
from games.views.game_pages import pages_of, table_context

LOOK_BELOW = "These rules were not saved. See the messages below."


@require_safe
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    pages_of(game)
    context = {"rules": preset(game), "presets": presets(game)}
    return render(request, f"rules/{game}/how_to_play.html", context)


@page_or_write
@for_scorers
def usual(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    pages_of(game)
    form = _form(request, access.group.usual_rules(game))
    context: dict[str, Any] = {"tab": "group"}
    if request.method == "POST" and form.is_valid():
        house_rules.set_usual_rules(access.write(request), rules=form.rules)
        return redirect(access.url("settings"))
    return _page(request, "rules/usual.html", form, context)


@page_or_write
@for_watchers
def of_session(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    table, base = access.table(number), access.url("session", number)
    form, context = _form(request, table.rules), table_context(table, base)
    if request.method == "POST" and form.is_valid():
        try:
            if "confirm" in request.POST:
                asked = cleaned(basis.Versioned(request.POST))
                write = access.write(request)
                house_rules.switch_rules(write, number=number, rules=form.rules, **asked)
                return redirect(base)
            scored = table.under(form.rules)
            totals = scored[-1].after.totals if scored else table.state.totals
        except (Refused, ScoringError) as refusal:
            context["error"] = refusal
        else:
            context["preview"] = [(seat, totals[seat.player.name]) for seat in table.seats]
    context["is_editing"] = form.is_bound or "preset" in request.GET
    return _page(request, "rules/session.html", form, context)


def _form(request: HttpRequest, current: Rules) -> RulesForm:
    """A GET with the form's fields asks only for the examples, as they are typed."""
    data = request.POST if request.method == "POST" else request.GET
    base = presets(current.game).get(str(data.get("preset", "")), current)
    is_filled_in = request.method == "POST" or "ending" in data
    return pages_of(current.game).rules_form(base, data if is_filled_in else None)


def _page(
    request: HttpRequest, template: str, form: RulesForm, context: dict[str, Any]
) -> HttpResponse:
    status = 200
    if request.method == "POST" and (form.errors or "error" in context):
        error = context.setdefault("error", LOOK_BELOW)
        status = status_of(error) if isinstance(error, Refused) else 422
    context |= {
        "form": form,
        "presets": presets(form.base.game),
        "preset": request.POST.get("preset") or request.GET.get("preset", ""),
        "here": request.path,
    }
    return render(request, template, context, status=status)
