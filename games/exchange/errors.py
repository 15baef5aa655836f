"""Why a file cannot be read. Every message is for players."""

import datetime as dt
from collections.abc import Mapping

from games.scoring.seating import listed


class FileError(Exception):
    """All that is wrong with a file, so that it can be put right in one go."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems

    def within(self, source: str) -> "FileError":
        self.problems = tuple(f"{source}: {problem}" for problem in self.problems)
        self.args = ("\n".join(self.problems),)
        return self


class UnsureDate(FileError):
    """Only a person can say which of the `readings`, by order of day and month, is meant."""

    def __init__(self, row: int, typed: str, readings: Mapping[str, dt.date]) -> None:
        days = listed([spelt(day) for day in dict.fromkeys(readings.values())], "or")
        super().__init__(
            f"Row {row}, column Date: {quoted(typed)} is ambiguous. It could be {days}."
        )
        self.readings = readings


class CellError(Exception):
    def __init__(self, column: str, message: str, *, several: bool = False) -> None:
        super().__init__(f"column{'s' * several} {column}: {message}")


def expected(column: str, what: str, found: str) -> CellError:
    instead = f"found {quoted(found)}" if found else "it is empty"
    return CellError(column, f"expected {what}, but {instead}.")


def printable(text: str, most: int = 60) -> str:
    """Short, and safe to show on a terminal."""
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:most])
    return shown + "…" * (len(text) > most)


def quoted(text: str) -> str:
    return f"“{printable(' '.join(text.split()))}”"


def spelt(day: dt.date) -> str:
    return f"{day.day} {day:%B %Y}"
