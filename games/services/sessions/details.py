"""What is said about a game beside its scores: the date, a note and the stake."""

import hashlib
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from typing import Any

from django.utils import timezone

from games.models import Change, Session
from games.services.errors import Conflict, Refused
from games.services.transaction import Write, nothing_changed, once
from games.values.dates import short_date
from games.values.money import format_money
from games.values.text import clean_note

EARLIEST = date(1900, 1, 1)


@dataclass(frozen=True)
class Details:
    date: date
    note: str = ""
    stake: int | None = None
    currency: str = ""

    @classmethod
    def of(cls, session: Session) -> "Details":
        return cls(session.date, session.note, session.stake, session.currency)

    @property
    def version(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:16]

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"date": self.date.isoformat()}


@once
def describe_game(write: Write, *, number: int, details: Details, version: str) -> Change:
    table, group = write.table(number), write.group
    session, old = table.session, Details.of(table.session)
    currency = details.currency if details.stake else ""
    new = Details(details.date, clean_note(details.note), details.stake, currency)
    if new == old:
        return nothing_changed(session)
    if version != old.version:
        raise Conflict("These details were changed on another phone. Save again to use yours.")
    # The table may be a time zone ahead of the group.
    tomorrow = group.local_date(timezone.now()) + timedelta(days=1)
    if new.date != old.date and not EARLIEST <= new.date <= tomorrow:
        raise Refused(f"The date must be between {EARLIEST.year} and today.")
    if new.stake and not table.rules.zero_sum:
        raise Refused(f"{table.rules.title} is not played for a stake.")
    for name, value in asdict(new).items():
        setattr(session, name, value)
    session.save(update_fields=list(asdict(new)))
    if currency and not group.currency:
        group.currency = currency
        group.save(update_fields=["currency"])
    return Change(
        session=session,
        action=Change.Action.DETAILS,
        summary=_told(old, new),
        before=old.to_data(),
        after=new.to_data(),
    )


def _told(old: Details, new: Details) -> str:
    def told(details: Details) -> dict[str, str]:
        return {
            "date": short_date(details.date),
            "note": f"“{details.note}”" if details.note else "none",
            "stake": format_money(details.stake, details.currency) if details.stake else "none",
        }

    was, now = told(old), told(new)
    return "Changed " + "; ".join(
        f"the {part}: {was[part]} → {now[part]}" for part in was if was[part] != now[part]
    )
