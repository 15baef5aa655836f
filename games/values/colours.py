"""Players' colours, as numbers that app.css gives a meaning."""

from collections.abc import Mapping

COLOURS = 10


def told_apart(own: Mapping[str, int]) -> dict[str, int]:
    """For one table. Takes each name's own colour, in the order in which they joined the group.

    Whoever shares a colour with an earlier player borrows a spare one, if there is any.
    """
    spare = (colour for colour in range(COLOURS) if colour not in own.values())
    given: dict[str, int] = {}
    for name, colour in own.items():
        given[name] = next(spare, colour) if colour in given.values() else colour
    return given
