"""Turns away what the site cannot take, and says so when the storage fails."""

import errno
import logging
from collections.abc import Callable

from django import db
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from games.views import errors
from scorepad import hosts, limits

logger = logging.getLogger(__name__)

STORAGE_PROBLEM = (
    "The server cannot store anything just now: its storage is full, read-only or out of reach."
)


class GateMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not hosts.is_ours(request.META.get("HTTP_HOST") or request.META["SERVER_NAME"]):
            return errors.bad_request(request, DisallowedHost())
        length = request.META.get("CONTENT_LENGTH") or ""
        limit = limits.body_limit(request.method, request.path)
        if length.isdecimal() and int(length) > limit:
            return errors.error_page(request, 413, "That is too large", limits.in_words(limit))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not is_storage_failure(exception):
            return None
        logger.error("Storage failed: %s", " ".join(str(exception).split()))
        response = errors.error_page(request, 503, "Please try again shortly", STORAGE_PROBLEM)
        response["Scorepad-Problem"], response["Retry-After"] = STORAGE_PROBLEM, "5"
        return response


def is_storage_failure(error: Exception) -> bool:
    """Whether the disk or the database failed, rather than a query or its data being wrong."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)
    # PostgreSQL reports a read-only database as InternalError.
    return isinstance(error, db.OperationalError | db.InterfaceError | db.InternalError)
