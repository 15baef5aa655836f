"""Rows that every deal sends again, though it changes few of them. Each is drawn once."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from games.reports.nights import Entrant
from games.reports.play.sheet import ShownLine
from games.templatetags.marks import mark
from games.templatetags.scorepad import for_line

register = template.Library()


@lru_cache(maxsize=2048)
def _drawn(template_name: str, **shown: object) -> str:
    return render_to_string(template_name, shown)


@register.simple_tag(takes_context=True)
def line_row(context: template.Context, row: ShownLine, correct_any: str) -> str:
    """`correct_any` is the address of any line's page, since working one out is slow."""
    line, rules, token = row.line, context["rules"], row.stored.deal.token
    return _drawn(
        "play/row.html",
        token=token,
        address=context["can_write"] and for_line(correct_any, token),
        number=row.number,
        label=row.label,
        summary=row.score.summary,
        arithmetic=row.score.arithmetic,
        winners_mark=mark(context, line.winner) if line.winner else "",
        points=tuple(row.points) if rules.zero_sum else (),
        hands=tuple(row.points) if rules.lowest_wins else (),
        bids=line.bids,
        rules=rules if line.bids else None,
        caught=line.caught,
        note=line.note,
    )


@register.simple_tag(takes_context=True)
def entrant_row(context: template.Context, entrant: Entrant) -> str:
    """All but the rank, which another table's deal can change."""
    return _drawn(
        "nights/entrant.html",
        name=entrant.name,
        mark=mark(context, entrant.name),
        is_playing=bool(entrant.playing_at),
        average=entrant.measure.rules.lowest_wins and entrant.average,
        points=entrant.shown_points,
        tone=entrant.tone,
        key=not context.get("is_large") and context["key"],
        player=entrant.player,
    )
