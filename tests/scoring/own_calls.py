"""A table with calls of its own, and Misère above Abundance."""

from dataclasses import replace

from games.scoring import preset
from games.scoring.whist.calls import CallRule

_PROPOSAL, _SOLO, _MISERE, _ABUNDANCE, _DECLARED = preset("whist").calls
TROEL = CallRule(key="troel", name="Troel", side=2, target=8, trump="turned", value=4, over=2)
PICCOLO = CallRule(key="piccolo", name="Piccolo", target=1, exact=True, trump="none", value=7)
SCHOOL = replace(
    preset("whist"),
    calls=(_PROPOSAL, _SOLO, TROEL, PICCOLO, _ABUNDANCE, _MISERE, _DECLARED),
    general_misere=True,
    general_misere_lost_by="most",
)


def priced(rules, key, **amounts):
    calls = (replace(call, **amounts) if call.key == key else call for call in rules.calls)
    return replace(rules, calls=tuple(calls))
