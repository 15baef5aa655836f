"""Scores in and out: score sheets, the group table and backups."""
