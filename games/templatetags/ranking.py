"""A club night's ranking, which the whole room asks for after every deal."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from games.reports.nights import Entrant
from games.templatetags.marks import colour

register = template.Library()


@register.simple_tag(takes_context=True)
def entrant_row(context: template.Context, entrant: Entrant) -> str:
    """All but the rank, which another table's deal can change."""
    return _drawn(
        name=entrant.name,
        colour=colour(context, entrant.name),
        is_playing=bool(entrant.playing_at),
        average=entrant.measure.rules.lowest_wins and entrant.average,
        points=entrant.shown_points,
        tone=entrant.tone,
        key=not context.get("is_large") and context["key"],
        player=entrant.player,
    )


@lru_cache(maxsize=1024)  # a deal changes one table's rows
def _drawn(**shown: object) -> str:
    return render_to_string("nights/entrant.html", shown)
