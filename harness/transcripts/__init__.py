"""Plain values that every layer shares: transcripts, counts, records, errors and their wording."""
