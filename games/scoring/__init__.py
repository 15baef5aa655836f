"""The rules of both games, in plain Python. Only the names listed here stay compatible."""

from games.scoring.errors import ScoringError
from games.scoring.lines import Kind, Line
from games.scoring.presets import preset
from games.scoring.walk import score_game

__all__ = ["Kind", "Line", "ScoringError", "preset", "score_game"]
