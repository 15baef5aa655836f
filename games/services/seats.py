"""Who sits where: swapping a wrongly chosen player, joining, leaving and coming back."""

from games.models import Change, Seat
from games.models.table import Table
from games.services.errors import Conflict, Refused
from games.services.groups import players_named
from games.services.transaction import Write, nothing_changed, once


@once
def swap_player(write: Write, *, number: int, seat: int, name: str, version: int) -> Change:
    """Give a seat, with its score, to someone else. Two who are both seated change places."""
    table = write.table(number)
    if version != table.session.version:
        raise Conflict("The players or the rules were changed on another phone. Look again first.")
    taken = table.seat(seat)
    [player] = players_named(write.group, [name])
    leaver = taken.player
    if player == leaver:
        return nothing_changed(table.session)
    other = next((other for other in table.seats if other.player == player), None)
    if other is None:
        Seat.objects.filter(pk=taken.pk).update(player=player)
        return _reseated(table, f"Swapped {leaver} for {player}")
    # Nobody may hold two seats even for a moment, so one seat waits under a stand-in.
    stand_in = write.group.players.create(name="?", folded=f" {write.token}")
    Seat.objects.filter(pk=other.pk).update(player=stand_in)
    Seat.objects.filter(pk=taken.pk).update(player=player)
    Seat.objects.filter(pk=other.pk).update(player=leaver)
    stand_in.delete()
    return _reseated(table, f"Swapped the seats and scores of {leaver} and {player}")


@once
def join(write: Write, *, number: int, name: str, left_of: int) -> Change:
    table = _open_table(write, number)
    [player] = players_named(write.group, [name])
    for seat in table.seats:
        if seat.player == player:
            if seat.present:
                raise Refused(f"{player} is already at the table.")
            return _set_present(table, seat, present=True)
    table.rules.check_table([*table.state.present, player.name])
    position = table.seat(left_of).position + 1
    for seat in table.seats[position:]:
        seat.position += 1
        seat.save(update_fields=["position"])
    table.session.seats.create(player=player, number=max(table.numbers) + 1, position=position)
    return _reseated(table, f"{player} joined")


@once
def set_present(write: Write, *, number: int, seat: int, present: bool) -> Change:
    table = _open_table(write, number)
    return _set_present(table, table.seat(seat), present=present)


def _open_table(write: Write, number: int) -> Table:
    table = write.table(number)
    if not table.rules.open_table:
        raise Refused(f"Players cannot join or leave a game of {table.rules.title}.")
    if table.session.finished:
        raise Refused("This game has ended, so nobody can join or leave it.")
    return table


def _set_present(table: Table, seat: Seat, *, present: bool) -> Change:
    if seat.present == present:
        return nothing_changed(table.session)
    seat.present = present
    table.rules.check_table(table.state.present)
    seat.save(update_fields=["present"])
    return _reseated(table, f"{seat.player} {'came back' if present else 'left'}")


def _reseated(table: Table, summary: str) -> Change:
    session = table.session
    session.version += 1
    session.in_play = ""
    session.save(update_fields=["version", "in_play"])
    return Change(session=session, action=Change.Action.SEATS, summary=summary)
