"""Read-only reports: history, standings, statistics, charts and who owes whom."""
