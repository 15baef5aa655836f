"""Names, notes, dates and money as plain values, with no database."""
