"""Settling up."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.forms.fields import cleaned
from games.forms.money import PaymentForm, TakeBackForm
from games.models import Change
from games.reports.money import accounts, last_payment
from games.services import money
from games.services.errors import Refused
from games.views.access import Access, for_scorers, for_watchers, page_or_write
from games.views.errors import status_of
from games.views.history import watching_link

PAYMENTS_A_PAGE = 20


@page_or_write
@for_watchers
def settle(request: HttpRequest, access: Access) -> HttpResponse:
    group, error, status = access.group, "", 200
    if request.method == "POST":
        try:
            asked = cleaned(PaymentForm(request.POST))
            return _back(request, access, money.mark_paid(access.write(request), **asked))
        except Refused as refusal:
            error, status = str(refusal), status_of(refusal)
    # Read first: a payment marked while this page is put together must count as unseen.
    seen = last_payment(group)
    made = group.payments.filter(removed=False).select_related("payer", "payee")
    context = {
        "tab": "standings",
        "error": error,
        "seen": seen,
        "accounts": accounts(group),
        "payments": Paginator(made.order_by("-at", "-pk"), PAYMENTS_A_PAGE).get_page(
            request.GET.get("page")
        ),
        "share_url": watching_link(request, access),
    }
    return render(request, "reports/settle.html", context, status=status)


@require_POST
@for_scorers
def take_back(request: HttpRequest, access: Access) -> HttpResponse:
    asked = cleaned(TakeBackForm(request.POST))
    return _back(request, access, money.take_back(access.write(request), **asked))


def _back(request: HttpRequest, access: Access, change: Change) -> HttpResponse:
    """To the page that the button was on."""
    if change.session and "number" in request.POST:
        return redirect(access.url("session", change.session.number) + "#settle")
    return redirect(access.url("settle"))
