"""A group's usual rules, and switching the rules of a game that has begun."""

from games.models import Change
from games.models.table import Table
from games.scoring.presets import rules_name
from games.scoring.rules import Rules
from games.services.errors import Conflict, Refused
from games.services.lines.sheet import store_afresh, store_line
from games.services.transaction import Write, nothing_changed, once


@once
def set_usual_rules(write: Write, *, rules: Rules) -> Change:
    group = write.group
    before = group.usual_rules(rules.game)
    if before == rules:
        return nothing_changed()
    group.rules[rules.game] = rules.to_data()
    group.save(update_fields=["rules"])
    return Change(
        action=Change.Action.USUAL_RULES,
        summary=f"Set the usual {rules.title} rules",
        before=before.to_data(),
        after=rules.to_data(),
    )


@once
def switch_rules(write: Write, *, number: int, rules: Rules, version: int) -> Change:
    table = write.table(number)
    if rules == table.rules:
        return nothing_changed(table.session)
    if version != table.session.version:
        raise Conflict("The rules or the players were changed on another phone. Look again first.")
    return put_under(table, rules)


def put_under(table: Table, rules: Rules) -> Change:
    session, earlier = table.session, table.rules
    if rules.game != earlier.game:
        raise Refused(f"These are not {earlier.title} rules.")
    before = {"rules": earlier.to_data(), "finished": session.finished}
    for stored, scored in list(zip(table.lines(), table.under(rules), strict=True)):
        if scored.line != table.named(stored.line):
            stored.deal.version += 1
            table.put(store_line(table, stored.deal, scored))
    table.rules = rules
    session.set_rules(rules)
    session.version += 1
    session.dealers_moved = ""
    session.save()
    store_afresh(table)
    return Change(
        session=session,
        action=Change.Action.RULES,
        summary=f"Switched from {rules_name(earlier)} to {rules_name(rules)}",
        before=before,
        after={"rules": rules.to_data(), "finished": session.finished},
    )
