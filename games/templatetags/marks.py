"""A player's mark: a disc in their colour with their initial, which app.css draws."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), name[:1]).upper()[:1]


@register.simple_tag(takes_context=True)
def colour(context: template.Context, name: str) -> int | str:
    """Blank for a name that is not yet the group's. A game's seats know theirs without a query."""
    if name in (seated := getattr(context.get("table"), "colours", {})):
        return int(seated[name])
    return context["group"].colours.get(name, "") if context.get("group") else ""


@register.simple_tag(takes_context=True)
def mark(context: template.Context, player: object) -> SafeString:
    """The attributes of an element that starts with the mark of a player, or of a name."""
    name = str(player)
    return format_html('data-colour="{}" data-initial="{}"', colour(context, name), initial(name))
