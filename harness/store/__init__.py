"""The database. Raw text is the record; scores are derived from it."""
