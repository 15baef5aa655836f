"""How an open page's requests and their replies are told from those of a whole page."""

from django.http import HttpRequest, HttpResponse

from games.views.access import Access
from games.views.shared_updates import ENTRY_HEADER

# Proves to the phone that a reply is ours, and not a Wi-Fi login page.
REVISION_HEADER = "Scorepad-Revision"


def is_update(request: HttpRequest) -> bool:
    return ENTRY_HEADER in request.headers


def stamped(response: HttpResponse, access: Access) -> HttpResponse:
    response[REVISION_HEADER] = access.group.revision
    return response
