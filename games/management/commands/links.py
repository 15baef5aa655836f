from typing import Any

from games.management.base import DatabaseCommand, scoring_link
from games.models import Group
from scorepad.hosts import address_for_phones


class Command(DatabaseCommand):
    help = "Prints each group's name and scoring link, for whoever lost theirs."

    def handle(self, **options: Any) -> None:
        address = address_for_phones()
        groups = Group.objects.filter(importing=False).order_by("created_at", "pk")
        for group in groups:
            # Its link is the only way to bring a deleted group back.
            name = f"{group.name} (deleted)" if group.deleted_at else group.name
            self.stdout.write(f"{name}\t{scoring_link(group, address)}")
        if not groups:
            self.stderr.write("There are no groups yet.", style_func=str)
