"""The rules of both games, in plain Python. Only the names listed here stay compatible."""

from games.scoring.errors import ScoringError
from games.scoring.game import score_game
from games.scoring.lines import Kind, Line
from games.scoring.presets import preset

__all__ = ["Kind", "Line", "ScoringError", "preset", "score_game"]
