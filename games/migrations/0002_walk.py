import hashlib
import json
from typing import Any

from django.db import migrations, models


def _set(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def name_schedules_by_payments(apps: Any, schema_editor: Any) -> None:
    """Schedules hung on the order of the rules' keys. This is Rules.payments as it then stood."""
    sessions = apps.get_model("games", "Session").objects
    for schedule in list(sessions.values_list("schedule", flat=True).distinct()):
        alike = sessions.filter(schedule=schedule)
        rules = alike.first().rules
        amounts = ("side", "target", "value", "over", "under", "all_tricks")
        calls = {
            call["key"]: _set({name: call[name] for name in amounts})
            for call in rules.get("calls", ())
        }
        cards = rules.get("for_points") and {card["name"]: card["value"] for card in rules["cards"]}
        payments = _set(
            {"calls": calls, "general_misere": rules.get("general_misere"), "cards": cards}
        )
        alike.update(
            schedule=hashlib.sha256(json.dumps(payments, sort_keys=True).encode()).hexdigest()[:16]
        )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="session",
            name="dealers_moved",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="session",
            name="next_dealer",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="tie_break",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("undone", False)),
                fields=["session", "position"],
                name="deal_shown",
            ),
        ),
        migrations.RunPython(name_schedules_by_payments, migrations.RunPython.noop),
    ]
