"""Money as whole minor units (pence, cents, yen), in each currency's own digits."""

import re
from decimal import Decimal

from babel import numbers

from games.values.currencies import DIGITS, USUAL_DIGITS
from games.values.text import TextError

MAX_STAKE = 1_000_000


def clean_currency(text: str) -> str:
    code = text.strip().upper()
    if not re.fullmatch("[A-Z]{3}", code) or not (code in DIGITS or numbers.is_currency(code)):
        raise TextError("Give the currency as its three letters, such as GBP, EUR or USD.")
    return code


def parse_stake(text: str, currency: str) -> int | None:
    """A comma and a point both mark the decimals. Blank or zero is no stake."""
    typed = text.strip().replace(",", ".") or "0"
    if not re.fullmatch(r"[0-9]{1,12}\.?|[0-9]{0,12}\.[0-9]{1,12}", typed):
        raise TextError("Give the stake as a plain amount, such as 0.10.")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", typed) and _digits(currency) != 3:
        raise TextError(f"“{text.strip()}” could be thousands or decimals. Write it more plainly.")
    minor = Decimal(typed).scaleb(_digits(currency))
    if minor != minor.to_integral_value():
        raise TextError(f"The stake must be a multiple of {format_money(1, currency)}.")
    if minor > MAX_STAKE:
        raise TextError(f"The stake can be at most {format_money(MAX_STAKE, currency)} a point.")
    return int(minor) or None


def plain_amount(minor: int, currency: str) -> Decimal:
    return Decimal(minor).scaleb(-_digits(currency))


def format_money(minor: int, currency: str) -> str:
    pattern = f"¤#,##0.{'0' * _digits(currency)}".rstrip(".")
    amount = plain_amount(minor, currency)
    return numbers.format_currency(amount, currency, pattern, locale="en", currency_digits=False)


def _digits(currency: str) -> int:
    return DIGITS.get(currency, USUAL_DIGITS)
