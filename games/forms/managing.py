"""The forms that look after a history: a game's details, players and payments."""

from typing import Any

from django import forms

from games.forms.filters import DateField
from games.models import Group, Session
from games.models.money import clean_currency, parse_stake, plain_amount
from games.models.text import MAX_NOTE, TextError, clean_note
from games.services.details import Details
from games.services.errors import Refused

MOST_ID = 2**63 - 1


class DetailsForm(forms.Form):
    date = DateField(help_text="The day that the game began.")
    note = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 3, "maxlength": MAX_NOTE})
    )
    stake = forms.CharField(
        label="Stake per point",
        required=False,
        widget=forms.TextInput({"inputmode": "decimal"}),
        help_text="Such as 0.10. Blank for none.",
    )
    currency = forms.CharField(
        required=False,
        widget=forms.TextInput({"autocapitalize": "characters"}),
        help_text="Such as GBP, EUR or USD.",
    )

    def __init__(self, data: Any, group: Group, session: Session) -> None:
        initial = {
            "date": session.date,
            "note": session.note,
            "stake": plain_amount(session.stake, session.currency) if session.stake else "",
            "currency": session.currency or group.currency,
        }
        super().__init__(data, initial=initial)
        self.has_stake = session.get_rules().zero_sum

    def clean(self) -> None:
        data, field = self.cleaned_data, "note"
        try:
            data["note"] = clean_note(data.get("note", ""))
            if typed := data.get("stake", ""):
                field = "currency"
                data["currency"] = clean_currency(data.get("currency", ""))
                field = "stake"
            data["stake"] = parse_stake(typed, data["currency"]) if typed else None
        except TextError as error:
            self.add_error(field, str(error))

    @property
    def details(self) -> Details:
        return Details(**self.cleaned_data)


class ButtonForm(forms.Form):
    """What a button sends along unseen, so there is no field to show an error beside."""

    def values(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refused("That form was incomplete or garbled. Reload the page and try again.")
        return self.cleaned_data


def _whole(*, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=MOST_ID, required=required)


class PaymentForm(ButtonForm):
    payer = _whole()
    payee = _whole()
    amount = _whole()
    currency = forms.CharField()
    seen = _whole()
    number = _whole(required=False)


class TakeBackForm(ButtonForm):
    payment = _whole()


class MergeForm(ButtonForm):
    into = _whole()
