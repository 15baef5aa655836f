"""For the page that a deleted group shows at every address."""

from django import template

from games.services.deleted_groups import kept_until

register = template.Library()
register.filter(kept_until)
