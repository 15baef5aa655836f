"""A Solo Whist call, and the one formula that pays them all."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from games.scoring.errors import ScoringError
from games.scoring.lines import ACCEPT, PASS, Kind
from games.scoring.rules import MAX_NAME, MAX_VALUE, is_between, is_name, left_out_at

TRICKS = 13
HANDS = 4
KEY = "[a-z0-9_]{1,40}"
TRUMPS = ("turned", "chosen", "none")
_NOT_KEYS = (PASS, ACCEPT, *Kind)
# What the entry, the bidding and a score sheet already say where a call could stand.
_NOT_NAMES = ("pass", "accept", "allpassed", "generalmisere", "penalty", "pointsonly")


def bare(name: str) -> str:
    """A call's name without what a score sheet may spell otherwise: case, accents, punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", "and"))
    kept = (letter for letter in letters if unicodedata.category(letter)[0] in "LNS")
    return "".join(kept)


def key_for(name: str, taken: Collection[str] = ()) -> str:
    """A key for a new call. The same name gives the same key, and so the same statistics."""
    words = "_".join(filter(None, map(bare, name.split())))
    spelt = "".join(c if re.fullmatch(KEY, c) else f"{ord(c):x}" for c in words)
    key = stem = spelt[:36] or "call"
    number = 1
    while key in taken or key in _NOT_KEYS:
        number += 1
        key = f"{stem}_{number}"
    return key


@dataclass(frozen=True)
class Outcome:
    """How a call ended: a trick count, or made or failed where play stops early."""

    tricks: int | None
    made: bool
    amount: int
    working: str  # "6 + 1 = 7"

    @property
    def words(self) -> str:
        if self.tricks is None:
            return "made" if self.made else "failed"
        return f"{self.tricks} trick{'' if self.tricks == 1 else 's'}"


@dataclass(frozen=True, kw_only=True)
class CallRule:
    key: str  # what lines and statistics know it by, whatever it is renamed to
    name: str
    side: int = 1  # 2 with a partner
    target: int  # 0 for a Misère
    exact: bool = left_out_at(False)  # a trick over the target fails too
    trump: str  # one of TRUMPS
    caller_leads: bool = False
    value: int
    over: int = 0
    under: int = 0
    all_tricks: int | None = None  # paid for all 13, in place of value and overtricks

    @property
    def played_out(self) -> bool:
        """Whether its tricks are counted. Any other call is only made or failed."""
        return 0 < self.target < TRICKS and not self.exact

    @property
    def needs(self) -> str:
        count = f"exactly {self.target}" if self.exact else str(self.target)
        return {0: "no trick", TRICKS: f"all {TRICKS}"}.get(self.target, count)

    def outcome(self, *, tricks: int | None, made: bool | None) -> Outcome:
        # A call can be made exact after deals of it were entered with their counts.
        is_counted = self.played_out or (0 < self.target < TRICKS and tricks is not None)
        if not is_counted:
            if made is None or tricks is not None:
                raise ScoringError(f"{self.name} has no trick count: say made or failed.")
            return Outcome(None, made, self.value, str(self.value))
        if tricks is None or made is not None:
            raise ScoringError(f"Say how many tricks the {self.name} took.")
        if not 0 <= tricks <= TRICKS:
            raise ScoringError(f"A deal has {TRICKS} tricks, so the count is 0 to {TRICKS}.")
        made = tricks == self.target if self.exact else tricks >= self.target
        if tricks == TRICKS and self.all_tricks is not None:
            return Outcome(tricks, made, self.all_tricks, f"all {TRICKS} pays {self.all_tricks}")
        extra, rate = abs(tricks - self.target), self.over if made else self.under
        amount = self.value + extra * rate
        if amount == self.value:
            return Outcome(tricks, made, amount, str(amount))
        added = str(extra) if rate == 1 else f"{extra} × {rate}"
        return Outcome(tricks, made, amount, f"{self.value} + {added} = {amount}")

    def outcomes(self) -> list[Outcome]:
        """Every way that the call can end, worst first."""
        if self.played_out:
            return [self.outcome(tricks=tricks, made=None) for tricks in range(TRICKS + 1)]
        return [self.outcome(tricks=None, made=made) for made in (False, True)]

    def shares(self, outcome: Outcome) -> tuple[int, int]:
        """The points of each player on the caller's side, and of each opponent."""
        gain = outcome.amount if outcome.made else -outcome.amount
        return gain * (HANDS - self.side) // self.side, -gain

    def examples(self) -> list[tuple[Outcome, int, int]]:
        """A few outcomes that show how the call pays, each with its shares."""
        telling = (None, self.target - 1, self.target, self.target + 2)
        return [
            (outcome, *self.shares(outcome))
            for outcome in self.outcomes()
            if outcome.tricks in telling or (outcome.tricks == TRICKS and self.all_tricks)
        ]

    def problems(self) -> Iterable[tuple[str, str]]:
        """Each senseless setting, with a reason that names the call."""
        if isinstance(self.name, str) and not self.name.isprintable():
            shown = "".join(letter for letter in self.name[:MAX_NAME] if letter.isprintable())
            yield "name", f"The name “{shown}” holds an invisible character. Type it again."
            return
        if not is_name(self.name) or not bare(self.name):
            yield "name", f"Every call needs a name, of at most {MAX_NAME} characters."
            return
        faults = list(self._faults_of_play())
        yield from faults or self._faults_of_price()

    def _faults_of_play(self) -> Iterable[tuple[str, str]]:
        name = self.name
        if bare(name) in _NOT_NAMES:
            yield "name", f"“{name}” already means something else. Give the call another name."
        if not isinstance(self.key, str) or not re.fullmatch(KEY, self.key):
            yield "key", f"{name} needs a key of at most 40 small letters, digits and “_”."
        elif self.key in _NOT_KEYS:
            yield "key", f"{name} needs another key: “{self.key}” already means something else."
        if not is_between(self.side, 1, 2):
            yield "side", f"{name} must have a side of 1 (alone) or 2 (with a partner)."
        if not is_between(self.target, 0, TRICKS):
            yield "target", f"{name} must have a target of 0 to {TRICKS} tricks."
        if self.trump not in TRUMPS:
            yield "trump", f"{name} must have a trump of “turned”, “chosen” or “none”."
        for switch in ("exact", "caller_leads"):
            if not isinstance(getattr(self, switch), bool):
                yield switch, f"{name} must have “{switch}” true or false."

    def _faults_of_price(self) -> Iterable[tuple[str, str]]:
        name, most = self.name, 20 * MAX_VALUE
        if not is_between(self.value, 1, MAX_VALUE):
            yield "value", f"{name} must have a value from 1 to {MAX_VALUE}, in whole points."
            return
        for rate, amount in (("over", self.over), ("under", self.under)):
            if not is_between(amount, 0, MAX_VALUE):
                yield rate, f"An {rate}trick in {name} must be worth from 0 to {MAX_VALUE}."
                return
            if amount and not self.played_out:
                yield rate, f"{name} is only made or failed, so it has no {rate}tricks."
        if self.all_tricks is None:
            return
        for_twelve = self.value + (TRICKS - 1 - self.target) * self.over
        if not self.played_out:
            yield "all_tricks", f"{name} is only made or failed, so it has no “all_tricks”."
        elif not is_between(self.all_tricks, for_twelve, most):
            yield (
                "all_tricks",
                f"All 13 tricks in {name} must pay from {for_twelve}, what 12 pay, to {most}.",
            )
