"""Setting up a game: which one, who sits where, and on what terms."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from games.forms.fields import WholeNumber, first_error
from games.forms.money import currency_field, stake_field, typed_stake
from games.forms.rules import PresetForm
from games.models import Group
from games.scoring.presets import GAMES, preset, rules_name
from games.scoring.solo import MOST_PLAYERS
from games.services.errors import Refused
from games.services.sessions.start import Setup
from games.values.money import read_stake
from games.values.text import TextError, clean_name, fold

FIRST_BOXES = 4
ARRANGING = ("more", "up", "pick")  # buttons that rearrange the names where there is no script


class StartForm(forms.Form):
    most = MOST_PLAYERS

    game = forms.ChoiceField(
        choices=[(game, game) for game in GAMES],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of the games."),
    )
    first_dealer = WholeNumber("The first dealer’s seat")
    stake = stake_field("Stake for each point")
    currency = currency_field()

    def __init__(
        self,
        data: QueryDict | None,
        group: Group | None = None,
        names: Sequence[str] = (),
        game: str = "",
    ) -> None:
        initial = {"game": game or next(iter(GAMES))}
        if group:
            initial["currency"] = group.currency
            initial["stake"] = typed_stake(group.stake, group.currency)
        super().__init__(data, initial=initial)
        self.names = data.getlist("player") if data else list(names)
        self.terms: dict[str, PresetForm] = {}
        for key in GAMES:
            usual = group.usual_rules(key) if group else preset(key)
            self.terms[key] = PresetForm(usual, data, usual_name=rules_name(usual))

    @property
    def boxes(self) -> list[str]:
        return (self.names + [""] * (FIRST_BOXES - len(self.names)))[: 2 * MOST_PLAYERS]

    @property
    def has_terms(self) -> bool:
        """Whether anything was changed among the settings that are folded away."""
        changed = set(self.changed_data) & {"stake", "currency"}
        return bool(changed) or any(terms.has_changed() for terms in self.terms.values())

    def arrange(self) -> bool:
        """Add, move or pick a name, if such a button was pressed. Returns whether one was."""
        names = self.names = self.boxes
        if "more" in self.data and len(names) < MOST_PLAYERS:
            names.append("")
        elif (up := self.data.get("up")) in [str(seat) for seat in range(1, len(names))]:
            seat = int(str(up))
            names[seat - 1], names[seat] = names[seat], names[seat - 1]
        elif picked := self.data.get("pick"):
            others = [name for name in names if name and fold(name) != fold(picked)]
            self.names = others if len(others) < sum(map(bool, names)) else [*others, picked]
        return any(button in self.data for button in ARRANGING)

    def setup(self) -> Setup:
        if not self.is_valid():
            raise Refused(first_error(self))
        data = self.cleaned_data
        terms = self.terms[data["game"]]
        if not terms.is_valid():
            raise Refused(first_error(terms))
        stake, currency = self._stake() if terms.rules.zero_sum else (None, "")
        return Setup(terms.rules, self._seated(), data["first_dealer"] or 0, stake, currency)

    def _seated(self) -> tuple[str, ...]:
        names = list(self.names)
        while names and not names[-1]:
            names.pop()
        for seat, name in enumerate(names, start=1):
            try:
                clean_name(name)
            except TextError as error:
                raise Refused(f"Player {seat}: {error}") from error
        return tuple(names)

    def _stake(self) -> tuple[int | None, str]:
        try:
            return read_stake(self.cleaned_data["stake"], self.cleaned_data["currency"])
        except TextError as error:
            raise Refused(str(error)) from error
