"""The record of every write."""

from django.db import models
from django.utils import timezone

from games.models.group import MAX_TOKEN, Group
from games.models.session import Session


class Change(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="changes", db_index=False)
    session = models.ForeignKey(
        Session, models.CASCADE, null=True, blank=True, related_name="changes"
    )
    token = models.CharField(max_length=MAX_TOKEN)
    digest = models.CharField(max_length=32)  # of what was asked, to tell a repeat from a clash
    action = models.CharField(max_length=24)
    summary = models.TextField(blank=True)  # as players read it; blank when nothing changed
    line = models.CharField(max_length=MAX_TOKEN, blank=True)  # the token of the deal concerned
    # No database ids in these, so that they mean the same in a backup.
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(name="change_token_once", fields=("group", "token")),
        )

    def __str__(self) -> str:
        return self.summary
