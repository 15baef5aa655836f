"""A Solo Whist call, and the one formula that pays them all."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from games.scoring.errors import ScoringError
from games.scoring.lines import ACCEPT, PASS, Kind
from games.scoring.rules import MAX_VALUE, is_between, is_name

TRICKS = 13
HANDS = 4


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
    key: str
    name: str
    side: int = 1  # 2 for a Proposal
    target: int  # 0 for a Misère
    trump: str  # "turned", "chosen" or "none"
    caller_leads: bool = False
    value: int
    over: int = 0
    under: int = 0
    all_tricks: int | None = None  # paid for all 13, in place of value and overtricks

    @property
    def played_out(self) -> bool:
        """Play stops at the first trick that sinks a call for none or for all of them."""
        return 0 < self.target < TRICKS

    @property
    def needs(self) -> str:
        return {0: "no trick", TRICKS: f"all {TRICKS}"}.get(self.target, str(self.target))

    def outcome(self, *, tricks: int | None, made: bool | None) -> Outcome:
        if not self.played_out:
            if made is None or tricks is not None:
                raise ScoringError(f"{self.name} has no trick count: say made or failed.")
            return Outcome(None, made, self.value, str(self.value))
        if tricks is None or made is not None:
            raise ScoringError(f"Say how many tricks the {self.name} took.")
        if not 0 <= tricks <= TRICKS:
            raise ScoringError(f"A deal has {TRICKS} tricks, so the count is 0 to {TRICKS}.")
        made = tricks >= self.target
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
        if not (
            is_name(self.key)
            and re.fullmatch("[a-z_]+", self.key)
            and self.key not in (PASS, ACCEPT, *Kind)
            and is_name(self.name)
            and is_between(self.side, 1, 2)
            and is_between(self.target, 0, TRICKS)
            and self.trump in ("turned", "chosen", "none")
            and isinstance(self.caller_leads, bool)
        ):
            yield "calls", "One of the calls is not a Solo Whist call."
            return
        if not is_between(self.value, 1, MAX_VALUE):
            yield f"{self.key}_value", f"{self.name} must be worth from 1 to {MAX_VALUE}."
            return
        for rate, amount in (("over", self.over), ("under", self.under)):
            if not is_between(amount, 0, MAX_VALUE if self.played_out else 0):
                yield f"{self.key}_{rate}", f"An {rate}trick is worth from 0 to {MAX_VALUE}."
                return
        for_twelve = self.value + (TRICKS - 1 - self.target) * self.over
        if self.all_tricks is not None and not (
            self.played_out and is_between(self.all_tricks, for_twelve, 20 * MAX_VALUE)
        ):
            yield (
                f"{self.key}_all_tricks",
                f"All 13 tricks must pay from {for_twelve}, what 12 pay, to {20 * MAX_VALUE}.",
            )
