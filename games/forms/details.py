"""A game's date, note and stake."""

from typing import Any

from django import forms

from games.forms.filters import DateField
from games.models import Group, Session
from games.services.sessions.details import Details
from games.values.money import clean_currency, parse_stake, plain_amount
from games.values.text import MAX_NOTE, TextError, clean_note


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
