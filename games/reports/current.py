"""Which game a group is at."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Group, Session


def games_in_play(group: Group) -> QuerySet[Session]:
    return group.sessions.filter(ended_at=None, removed=False).order_by("-number")


def last_game(group: Group) -> Session | None:
    return group.sessions.filter(removed=False).order_by("-date", "-number").first()


def current_game(group: Group) -> Session | None:
    """The newest game in play, unless it was abandoned days ago and others have followed it."""
    game = games_in_play(group).first()
    if game is None or timezone.now() - game.started_at < timedelta(days=1):
        return game
    return game if game == last_game(group) else None


def latest_game(group: Group) -> Session | None:
    return current_game(group) or last_game(group)
