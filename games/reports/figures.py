"""Figures as the pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Rate:
    hits: int = 0
    out_of: int = 0

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.hits + other.hits, self.out_of + other.out_of)

    def __str__(self) -> str:
        return f"{self.hits:,} of {self.out_of:,}"

    @property
    def percent(self) -> int:
        """The rate, rounded half up. It is 0 only for never, and 100 only for always."""
        if self.hits in (0, self.out_of):
            return 100 if self.hits else 0
        return min(max((200 * self.hits + self.out_of) // (2 * self.out_of), 1), 99)


@dataclass
class Tally:
    label: str
    rate: Rate = Rate()
    points: int = 0
    player: int | None = None  # an id, where the label is a player's name

    def add(self, rate: Rate, points: int) -> None:
        self.rate += rate
        self.points += points


@dataclass(frozen=True)
class Breakdown:
    """One table of a player's page. It has a points column only if that has a heading."""

    title: str
    label_heading: str
    rate_heading: str
    points_heading: str
    rows: list[Tally]


@dataclass(frozen=True)
class Feat:
    """Something that a player did in one game, and that may be a record."""

    value: int
    player: int  # an id
    number: int  # the game's
    date: date


class Best(Generic[T]):
    """The highest score seen so far, and everything that shares it."""

    def __init__(self, scored: Iterable[tuple[int, T]] = ()) -> None:
        self.score = 0
        self.holders: list[T] = []
        for score, holder in scored:
            self.offer(score, holder)

    def offer(self, score: int, holder: T) -> None:
        if score > self.score or not self.holders:
            self.score, self.holders = score, [holder]
        elif score == self.score:
            self.holders.append(holder)


def counting(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
