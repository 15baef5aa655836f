from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter

from games.services.transaction import TOKEN_PATTERN


class Number(IntConverter):
    regex = "[0-9]{1,9}"  # fits every database's integers


class Token(StringConverter):
    regex = TOKEN_PATTERN


register_converter(Number, "number")
register_converter(Token, "token")
