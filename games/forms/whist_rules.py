"""House rules for Solo Whist."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from games.forms.call_list import CallList
from games.forms.fields import WholeNumber
from games.forms.rules import RulesForm
from games.scoring.rules import MAX_NAME, Rules
from games.scoring.whist.calls import KEY, TRICKS, CallRule
from games.scoring.whist.rules import MAX_CALLS, WhistRules
from games.services.errors import Refused

SWITCHES = {
    "thrown_in_counts": "A thrown-in deal counts as one of the deals",
    "double_after_throw_in": "The deal after a throw-in pays double",
    "general_misere": "When all pass, play General Misère",
    "late_accept": "The player left of the dealer may accept a Proposal after passing",
}
CHOICES = {
    "general_misere_lost_by": (
        "General Misère is lost by",
        {"last": "Taking the last trick", "most": "Taking the most tricks"},
    ),
    "sits_out": (
        "With five players, who sits out?",
        {"right": "The player on the dealer’s right", "dealer": "The dealer"},
    ),
}
FOR_TRICKS = {"over": "Over", "under": "Under", "all_tricks": "All 13"}
_TARGETS = {0: "No trick", 1: "1 trick", **{n: f"{n} tricks" for n in range(2, TRICKS)}}
_TRUMPS = {"turned": "Turned up", "chosen": "Caller’s choice", "none": "No trump"}


def _call_fields() -> dict[str, forms.Field]:
    def number_from(label: str, choices: dict[int, str]) -> forms.Field:
        return forms.TypedChoiceField(label=label, choices=list(choices.items()), coerce=int)

    return {
        "name": forms.CharField(
            label="Name", required=False, widget=forms.TextInput({"maxlength": MAX_NAME})
        ),
        "value": WholeNumber("Value"),
        **{part: WholeNumber(label) for part, label in FOR_TRICKS.items()},
        "target": number_from("Needs", _TARGETS | {TRICKS: f"All {TRICKS}"}),
        "side": number_from("Played", {1: "Alone", 2: "With a partner"}),
        "trump": forms.ChoiceField(label="Trump", choices=list(_TRUMPS.items())),
        "exact": forms.BooleanField(label="Exactly that many tricks", required=False),
        "caller_leads": forms.BooleanField(label="The caller leads", required=False),
    }


PARTS = tuple(_call_fields())


@dataclass(frozen=True)
class CallCard:
    """One call on the page."""

    key: str
    name: str
    fields: dict[str, forms.BoundField]
    rule: CallRule | None  # None while one of its fields makes no sense

    @property
    def faulty(self) -> list[forms.BoundField]:
        return [field for field in self.fields.values() if field.errors]

    @property
    def amounts(self) -> list[forms.BoundField]:
        return [self.fields[part] for part in ("value", *FOR_TRICKS)]


class WhistRulesForm(RulesForm):
    calls = forms.CharField(required=False, widget=forms.HiddenInput)
    own = forms.CharField(
        label="Name of a call of your own",
        required=False,
        widget=forms.TextInput({"maxlength": MAX_NAME}),
    )

    def __init__(self, base: Rules, data: QueryDict | None = None) -> None:
        assert isinstance(base, WhistRules)
        self.list = CallList(base, QueryDict(mutable=True) if data is None else data.copy())
        super().__init__(base, None if data is None else self.list.data)
        if data is None:
            for place, call in enumerate(base.calls):
                self.list.show(call, place)
            self.initial = self.list.data.dict()
        elif "calls" not in data:
            self.list.read_ticks()
            self.list.data.setdefault("general_misere_lost_by", base.general_misere_lost_by)
        keys = self.list.keys
        if len(keys) > MAX_CALLS or not all(re.fullmatch(KEY, key) for key in keys):
            raise Refused("That form was garbled. Reload the page and try again.")
        # A name that was typed and not yet added is added, where Save would throw it away.
        if not self.is_draft and str(self.data.get("own", "")).strip():
            self.list.data["arrange"] = "own"
        self.list.arrange(str(self.data.get("arrange", "")))
        self._add_fields(base)

    def _add_fields(self, base: WhistRules) -> None:
        for name, label in SWITCHES.items():
            self.fields[name] = forms.BooleanField(
                label=label, required=False, initial=getattr(base, name)
            )
        for name, (label, choices) in CHOICES.items():
            self.fields[name] = forms.ChoiceField(
                label=label, choices=list(choices.items()), initial=getattr(base, name)
            )
        for key in self.list.keys:
            for part, field in _call_fields().items():
                field.widget.attrs["aria-label"] = f"{self._name(key)}: {field.label}"
                self.fields[f"{key}_{part}"] = field

    def _name(self, key: str) -> str:
        return " ".join(str(self.list.data.get(f"{key}_name", "")).split()) or "Unnamed call"

    def cards(self) -> list[CallCard]:
        cards = []
        for place, key in enumerate(self.list.keys):
            fields = {part: self[f"{key}_{part}"] for part in PARTS}
            if not self.is_bound:
                rule = self.list.base.calls[place]
            elif any(field.errors for field in fields.values()):
                rule = None
            else:
                rule = _call(key, self.cleaned_data)
                rule = None if any(rule.problems()) else rule
            cards.append(CallCard(key, self._name(key), fields, rule))
        return cards

    def changes(self, data: dict[str, Any]) -> dict[str, Any]:
        options = {name: data[name] for name in (*SWITCHES, *CHOICES)}
        calls = tuple(_call(key, data) for key in self.list.keys)
        return super().changes(data) | options | {"calls": calls}


def _call(key: str, data: dict[str, Any]) -> CallRule:
    parts = {part: data[f"{key}_{part}"] for part in PARTS}
    parts["name"] = " ".join(parts["name"].split())
    # The page hides these boxes for a call that is only made or failed, with their figures in them.
    if not CallRule(key=key, **parts).played_out:
        parts |= dict.fromkeys(FOR_TRICKS)
    parts |= {rate: parts[rate] or 0 for rate in ("over", "under")}
    return CallRule(key=key, **parts)
