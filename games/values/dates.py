"""Dates as players read them."""

from datetime import date

from django.utils.dateformat import format as format_date


def short_date(day: date) -> str:
    return format_date(day, "j M Y")
