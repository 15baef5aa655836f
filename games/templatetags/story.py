"""The story of a finished game, for its page."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.models.table import Table
from games.reports.money import game_account
from games.reports.story import Story
from games.views.access import public_url

register = template.Library()

# The reply that saves a game's last deal carries its chart, and has to stay small.
CHART_POINTS = 16


@register.inclusion_tag("reports/story.html", takes_context=True)
def session_story(context: template.RequestContext, table: Table) -> dict[str, Any]:
    session = table.session
    if not session.finished or not session.played or session.removed:
        return {}
    request: HttpRequest = context.request
    story, account = Story(table), game_account(table)
    link = public_url(request, f"/g/{context['group'].watching_key}/s/{session.number}/")
    return {
        "key": context["key"],
        "can_score": context["can_score"],
        "group": context["group"],
        "table": table,
        "session": session,
        "chart": story.chart(CHART_POINTS),
        "highlights": story.highlights,
        "summary": story.summary(link),
        "account": account,
    }
