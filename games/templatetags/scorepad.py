"""Tags and filters that every template has."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models.group import new_token
from games.models.money import format_money

register = template.Library()


@register.simple_tag(takes_context=True)
def write_fields(context: template.Context) -> SafeString:
    """What every form that writes must carry: the CSRF token and a one-time token."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="token" value="{}">',
        context["csrf_token"],
        new_token(),
    )


@register.filter
def signed(points: int) -> str:
    """+21, 0 or −7, with a true minus sign."""
    return f"{points:+}".replace("-", "−") if points else "0"


@register.filter
def tone(points: int) -> str:
    """The class that colours a gain or a loss."""
    return "gain" if points > 0 else "loss" if points < 0 else "level"


@register.filter
def money(minor: int, currency: str) -> str:
    return format_money(minor, currency)
