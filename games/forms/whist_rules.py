"""House rules for Solo Whist."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from games.forms.fields import WholeNumber
from games.forms.rules import RulesForm
from games.scoring.presets import presets
from games.scoring.rules import Rules
from games.scoring.whist.calls import CallRule
from games.scoring.whist.rules import WhistRules

OPTIONS = {
    "thrown_in_counts": "A thrown-in deal counts as one of the deals",
    "late_accept": "The player left of the dealer may accept a Proposal after passing",
    "general_misere": "When all pass, play General Misère",
}
AMOUNTS = {"value": "Value", "over": "Over", "under": "Under", "all_tricks": "All 13"}


class WhistRulesForm(RulesForm):
    sits_out = forms.ChoiceField(
        label="With five players, who sits out?",
        choices=[("right", "The player on the dealer’s right"), ("dealer", "The dealer")],
    )

    def __init__(self, base: Rules, data: QueryDict | None = None) -> None:
        assert isinstance(base, WhistRules)
        super().__init__(base, data)
        self.ladder = _ladder(base)
        self.fields["sits_out"].initial = base.sits_out
        for name, label in OPTIONS.items():
            self.fields[name] = forms.BooleanField(
                label=label, required=False, initial=getattr(base, name)
            )
        for call in self.ladder:
            self.fields[call.key] = forms.BooleanField(
                label=call.name, required=False, initial=call in base.calls
            )
            for amount in _amounts(call):
                field = WholeNumber(AMOUNTS[amount], initial=getattr(call, amount))
                field.widget.attrs["aria-label"] = f"{call.name}: {AMOUNTS[amount]}"
                self.fields[f"{call.key}_{amount}"] = field

    def call_fields(self) -> list[tuple[forms.BoundField, list[forms.BoundField], list[Any]]]:
        """For each call: its switch, its amounts, and what they pay the caller."""
        assert isinstance(self.rules, WhistRules)
        examples = {} if self.errors else {call.key: call.examples() for call in self.rules.calls}
        return [
            (
                self[call.key],
                [self[f"{call.key}_{amount}"] for amount in _amounts(call)],
                examples.get(call.key, []),
            )
            for call in self.ladder
        ]

    def example_ids(self) -> str:
        return ",".join(f"#pays-{call.key}" for call in self.ladder)

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*OPTIONS, "sits_out")]

    def changes(self, data: dict[str, Any]) -> dict[str, Any]:
        def priced(call: CallRule) -> CallRule:
            amounts = {amount: data[f"{call.key}_{amount}"] for amount in _amounts(call)}
            amounts |= {rate: amounts.get(rate) or 0 for rate in ("over", "under")}
            return replace(call, **amounts)

        calls = tuple(priced(call) for call in self.ladder if data[call.key])
        options = {name: data[name] for name in (*OPTIONS, "sits_out")}
        return super().changes(data) | options | {"calls": calls}


def _amounts(call: CallRule) -> list[str]:
    return list(AMOUNTS) if call.played_out else ["value"]


def _ladder(rules: WhistRules) -> list[CallRule]:
    """Every call that a table can switch on, priced as `rules` have it where they play it."""
    played = {call.key: call for call in rules.calls}
    # A call that is off takes its price from the table's preset, or else from Hoyle.
    for name in (rules.preset, "hoyle"):
        source = presets(rules.game).get(name)
        if isinstance(source, WhistRules) and len(source.calls) == _all_calls():
            ladder = [played.get(call.key, call) for call in source.calls]
            if [call for call in ladder if call.key in played] == list(rules.calls):
                return ladder
    return list(rules.calls)


def _all_calls() -> int:
    known = presets(WhistRules.game).values()
    return max(len(rules.calls) for rules in known if isinstance(rules, WhistRules))
