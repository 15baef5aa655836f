"""What all writes share: one transaction, a one-time token, and a raised revision."""

import hashlib
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import connection, transaction
from django.dispatch import Signal

from games.models import Change, Group, Session
from games.models.group import MAX_TOKEN
from games.models.prepared import Prepared, save_columns
from games.models.table import Table, find_session
from games.scoring.errors import ScoringError
from games.services.errors import Refused, TokenReused
from games.values.text import TextError

Asked = ParamSpec("Asked")

TOKEN_PATTERN = f"[A-Za-z0-9_-]{{16,{MAX_TOKEN}}}"

# Sent after a commit that raised a group's revision, with `group_id`.
group_changed = Signal()

# SQLite has one writer at a time, and threads queue more fairly here than in its busy loop.
_sqlite_writer = threading.RLock()

# A writer that waits for SQLite looks again every 100 ms, so it could miss a shorter gap.
PAUSE = 0.12

_locked = Prepared(lambda pk: Group.objects.select_for_update(no_key=True).filter(pk=pk))
_with_token = Prepared(lambda group, token: Change.objects.filter(group=group, token=token))


@dataclass(frozen=True)
class Write:
    group: Group
    token: str

    def table(self, number: int) -> Table:
        """A game that can be written to."""
        session = self.session(number)
        if session.removed:
            raise Refused("This game was removed. Restore it first.")
        return Table.of(session)

    def session(self, number: int) -> Session:
        if session := find_session(self.group, number):
            return session
        raise Refused("This group has no such game.")


@contextmanager
def one_transaction() -> Iterator[None]:
    """Also turns what the rules and the text checks refuse into Refused."""
    try:
        with _sqlite_writer if connection.vendor == "sqlite" else nullcontext():  # noqa: SIM117
            with transaction.atomic():
                yield
    except (ScoringError, TextError) as error:
        raise Refused(str(error)) from error


class Turns:
    """The transactions of one long job, with room between them for other writers."""

    def __init__(self) -> None:
        self._not_before = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0, self._not_before - time.monotonic()))
        with one_transaction():
            yield
        self._not_before = time.monotonic() + PAUSE


@contextmanager
def holding(group: Group) -> Iterator[None]:
    """A transaction with `group` read afresh, and its other writers waiting."""
    with one_transaction():
        if not (afresh := _locked(group.pk)):
            raise Refused("This group has been erased.")
        for field in Group._meta.concrete_fields:
            setattr(group, field.attname, getattr(afresh[0], field.attname))
        yield


def raise_revision(group: Group) -> None:
    """Call while holding the group."""
    group.revision += 1
    save_columns([group], "revision")
    transaction.on_commit(lambda: group_changed.send(Group, group_id=group.pk), robust=True)


def check_token(token: str) -> None:
    if not re.fullmatch(TOKEN_PATTERN, token):
        raise Refused("This form came without its one-time token. Reload the page and try again.")


def once(
    action: Callable[Concatenate[Write, Asked], Change],
) -> Callable[Concatenate[Write, Asked], Change]:
    """Run `action` at most once for a token, and store the Change that it returns.

    The arguments' reprs tell a repeat from a reused token, so they must be plain values.
    """

    @wraps(action)
    def run(write: Write, /, *args: Asked.args, **kwargs: Asked.kwargs) -> Change:
        check_token(write.token)
        asked = ascii((action.__name__, args, sorted(kwargs.items())))
        digest = hashlib.sha256(asked.encode()).hexdigest()[:32]
        with holding(write.group):
            # Before any other check: a retry after a lost reply must succeed.
            for earlier in _with_token(write.group.pk, write.token):
                if earlier.digest != digest:
                    raise TokenReused(
                        "Something else was already saved from this page, so this was not."
                    )
                return earlier
            change = action(write, *args, **kwargs)
            change.group, change.token, change.digest = write.group, write.token, digest
            change.save()
            raise_revision(write.group)
            return change

    return run


def nothing_changed(session: Session | None = None) -> Change:
    """Spends the token, so that a late repeat cannot act on a later state."""
    return Change(action="none", session=session)
