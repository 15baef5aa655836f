"""Stakes and payments."""

from django import forms

from games.forms.fields import StoredNumber
from games.values.money import plain_amount

# No inputmode: a number pad has no key for £, € or p.
AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


def stake_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=False,
        widget=forms.TextInput(AS_TYPED | {"placeholder": "none"}),
        help_text="Such as 1p, £0.05 or 0,10 €.",
    )


def currency_field() -> forms.CharField:
    return forms.CharField(
        required=False,
        widget=forms.TextInput({"placeholder": "GBP, EUR, USD…", "autocapitalize": "characters"}),
    )


def typed_stake(stake: int | None, currency: str) -> str:
    return str(plain_amount(stake, currency)) if stake else ""


class PaymentForm(forms.Form):
    payer = StoredNumber()
    payee = StoredNumber()
    amount = StoredNumber()
    currency = forms.CharField()
    seen = StoredNumber()
    number = StoredNumber(required=False)


class TakeBackForm(forms.Form):
    payment = StoredNumber()
