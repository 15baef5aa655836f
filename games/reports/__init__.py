"""Reads that add up: history, standings, statistics, charts and who owes whom."""
