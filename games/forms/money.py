"""Marking a payment, and taking it back."""

from django import forms

from games.forms.fields import StoredNumber


class PaymentForm(forms.Form):
    payer = StoredNumber()
    payee = StoredNumber()
    amount = StoredNumber()
    currency = forms.CharField()
    seen = StoredNumber()
    number = StoredNumber(required=False)


class TakeBackForm(forms.Form):
    payment = StoredNumber()
