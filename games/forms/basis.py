"""The hidden fields that say what a write was based on."""

from django import forms

from games.forms.fields import WholeNumber
from games.services.transaction import TOKEN_PATTERN

_NO_SUCH_LINE = dict.fromkeys(("invalid", "required"), "That line is not on this score sheet.")


def _token(*, required: bool) -> forms.Field:
    return forms.RegexField(f"^{TOKEN_PATTERN}$", required=required, error_messages=_NO_SUCH_LINE)


class Versioned(forms.Form):
    version = WholeNumber("The version", required=True)


class Lengthening(forms.Form):
    lengthen = forms.BooleanField(required=False)


class NewLine(Versioned, Lengthening):
    after = _token(required=False)


class Correction(Versioned):
    game_version = WholeNumber("The game’s version")


class NamedLine(Versioned):
    line = _token(required=True)


class NamedChange(forms.Form):
    change = _token(required=True)


class DealsPlayed(forms.Form):
    played = WholeNumber("The number played", required=True)
