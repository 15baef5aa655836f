"""Who is at a table."""

from collections.abc import Callable

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.forms.fields import cleaned
from games.forms.seats import JoinForm, PresenceForm, SwapForm
from games.models import Change
from games.services import seats
from games.services.errors import Refused
from games.views.access import Access, for_scorers, page_or_write
from games.views.errors import status_of
from games.views.game_pages import table_context

ACTIONS: dict[str, tuple[type[Form], Callable[..., Change]]] = {
    "swap": (SwapForm, seats.swap_player),
    "join": (JoinForm, seats.join),
    "presence": (PresenceForm, seats.set_present),
}


@page_or_write
@for_scorers
def at_the_table(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    table, base = access.table(number), access.url("session", number)
    context, status = table_context(table, base), 200
    if request.method == "POST":
        try:
            if request.POST.get("do") not in ACTIONS:
                raise Refused("Choose what to change.")
            form, service = ACTIONS[request.POST["do"]]
            service(access.write(request), number=number, **cleaned(form(request.POST)))
            return redirect(base)
        except Refused as refusal:
            context |= {"error": refusal, "chosen": request.POST}
            status = status_of(refusal)
    context["known"] = access.group.players.filter(retired=False).order_by("folded")
    return render(request, "play/seats.html", context, status=status)
