"""From transcripts to counts: pairing, scoring, measures and diagnosis."""
