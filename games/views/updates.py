"""How an open page's requests and their replies are told from those of a whole page."""

from django.http import HttpRequest, HttpResponse

from games.views.access import Access

# Sent by an open page, naming the entry controls that it has. Back and reload never send it.
ENTRY_HEADER = "Scorepad-Entry"
# Proves to the phone that a reply is ours, and not a Wi-Fi login page. In a request, it is the
# oldest revision that will do.
REVISION_HEADER = "Scorepad-Revision"


def is_update(request: HttpRequest) -> bool:
    return ENTRY_HEADER in request.headers


def stamped(response: HttpResponse, access: Access) -> HttpResponse:
    response[REVISION_HEADER] = access.group.revision
    return response
